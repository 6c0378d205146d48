"""Dice that can be proven: each face follows from the seed, the entry and the roll's purpose."""

import hmac
from hashlib import sha256

SEED_BYTES = 32
_SPAN = 2**64


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def face(seed: bytes, seq: int, purpose: str, index: int, sides: int) -> int:
    fair = _SPAN - _SPAN % sides  # Past this, the low faces would come up once more than the others.
    attempt = 0
    while True:
        drawn = int.from_bytes(hmac.digest(seed, f"{seq}:{purpose}:{index}:{attempt}".encode(), "sha256")[:8])
        if drawn < fair:
            return drawn % sides + 1
        attempt += 1
