from pathlib import Path

from .document import document_text

(Path(__file__).parents[2] / "openapi.yaml").write_text(document_text(), encoding="utf-8")
