"""Hashes, commitments and signatures, as docs/proofs.md specifies them."""
