import tempfile
from collections.abc import Callable
from pathlib import Path

from huggingface_hub import HfApi


def upload(write: Callable[[Path], None], repo_id: str, repo_type: str, private: bool | None) -> str:
    """Upload what `write` puts in a folder, as one commit. Returns the commit's address."""
    hub = HfApi()
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder))
        sdk = "gradio" if repo_type == "space" else None
        repo_id = hub.create_repo(repo_id, repo_type=repo_type, private=private, exist_ok=True, space_sdk=sdk).repo_id
        return hub.upload_folder(repo_id=repo_id, repo_type=repo_type, folder_path=folder)
