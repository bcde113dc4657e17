"""The themes and sample corpora that come with the program."""

from pathlib import Path


def bundled(name: str) -> Path:
    """A wheel carries the folder inside the package; a checkout has it at the top."""
    package = Path(__file__).parent
    return package / "bundled" / name if (package / "bundled").is_dir() else package.parent / name


def find_corpus(path: Path) -> Path:
    """`coffee` and `corpora/coffee` mean the sample wherever there is no such path."""
    sample = bundled("corpora") / path.name
    is_sample = not path.exists() and path.parent in (Path(), Path("corpora")) and sample.is_dir()
    return sample if is_sample else path
