"""The notices of one game's reading, gathered so that none is said twice."""

from typing import Final

from ...notices import Notice, NoticeCode

_MOST: Final = 100


class Notes:
    """What has been assumed or passed over so far, each at the first line that it concerns."""

    def __init__(self) -> None:
        self._found: dict[str, Notice] = {}

    def assume(self, line: int, detail: str) -> None:
        self._add("assumed", detail, line)

    def pass_over(self, line: int, detail: str) -> None:
        self._add("passed_over", detail, line)

    def notices(self) -> tuple[Notice, ...]:
        return tuple(sorted(self._found.values(), key=lambda notice: notice.line or 0))

    def _add(self, code: NoticeCode, detail: str, line: int) -> None:
        if len(self._found) >= _MOST and detail not in self._found:
            code, detail = "assumed", f"Only the first {_MOST} notices are given. More begin here."
        self._found.setdefault(detail, Notice(code, detail, line))
