"""What derives from a game's secret, and so need not be stored."""

import hmac

from ..storage.games import GameRow


def hand_seed(secret: bytes, hand: int) -> str:
    return _derive(secret, f"seed/{hand}")


def seat_token(game: GameRow, seat: int, generation: int) -> str:
    return signed(game, f"seat_{game.id}_{seat}_{generation}")


def signed(game: GameRow, claim: str) -> str:
    """A token: the claim, readable by anyone, then 128 bits that only the secret can give."""
    return f"{claim}_{_derive(game.secret, f'token/{claim}')[:32]}"


def _derive(secret: bytes, purpose: str) -> str:
    return hmac.digest(secret, purpose.encode(), "sha256").hex()
