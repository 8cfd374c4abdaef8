"""Reach a data file: under `$OIE_DATA_DIR` when that is set, otherwise at its pinned upstream address."""

import os
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from datasets import DownloadManager


def data_folder() -> str | None:
    return os.environ.get("OIE_DATA_DIR") or None


def fetch(local_path: str, url: str) -> Path:
    """Return `$OIE_DATA_DIR/local_path`, or a cached download of `url`."""
    if data_dir := data_folder():
        path = Path(data_dir, local_path)
        if not path.exists():
            raise FileNotFoundError(f"{path} does not exist. Put {url} there, or unset OIE_DATA_DIR to download it.")
        return path
    try:
        return Path(DownloadManager(record_checksums=False).download(url))
    except Exception as error:  # fsspec passes on each HTTP client's own exception types
        raise ConnectionError(
            f"Could not download {url} ({error}). Without a network, set OIE_DATA_DIR to a folder with {local_path}."
        ) from error


@dataclass(frozen=True)
class Upstream:
    """A GitHub repository at one commit, and the folder that stands for it in `$OIE_DATA_DIR`."""

    folder: str
    repository: str
    commit: str
    below: str = ""  # the part of the repository that the folder stands for

    def url(self, path: str) -> str:
        return f"https://raw.githubusercontent.com/{self.repository}/{self.commit}/{self.below}{path}"

    def file(self, path: str) -> Path:
        return fetch(f"{self.folder}/{path}", self.url(path))

    def archive(self) -> Path:
        """The whole repository, for data that is spread over many small files."""
        return fetch(f"{self.folder}.tar.gz", f"https://github.com/{self.repository}/archive/{self.commit}.tar.gz")


def archived_texts(archive: Path, pattern: str) -> Iterator[str]:
    """Yield the text of each member whose path matches, in order of file name."""
    with tarfile.open(archive) as tar:
        contents = {
            member.name: stream.read()
            for member in tar
            if fnmatch(member.name, pattern) and (stream := tar.extractfile(member))
        }
    for name in sorted(contents, key=lambda name: Path(name).name):
        yield contents[name].decode("utf-8-sig", errors="replace")
