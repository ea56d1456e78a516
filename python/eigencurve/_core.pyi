from collections.abc import Mapping
from typing import TypedDict

VERSION: str
SAMPLES: list[str]

class EigencurveError(ValueError): ...

class Series(TypedDict):
    labels: list[str]
    dates: bytes
    numbers: bytes

def read(request: Mapping[str, object]) -> tuple[tuple[Series, str], list[str]]: ...
def report(command: str, request: Mapping[str, object]) -> tuple[tuple[str, list[str], str], list[str]]: ...
def scores(request: Mapping[str, object]) -> tuple[tuple[Series, bytes], list[str]]: ...
