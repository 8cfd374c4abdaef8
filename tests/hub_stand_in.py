"""A loopback server that answers the Hub's requests for creating, uploading to and downloading repositories."""

import base64
import hashlib
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TOKEN = "hf_standInToken"
_API = re.compile(r"/api/(model|dataset|space)s/([^/]+/[^/]+)(?:/([\w-]+)/[^/]+/?(.*))?")
_FILE = re.compile(r"/(?:(dataset|space)s/)?([^/]+/[^/]+)/resolve/[^/]+/(.+)")


def _digest(content):
    return hashlib.sha1(content).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, content, status=200, **headers):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def missing(self, code):
        self.reply({"error": code}, 404, **{"X-Error-Code": code})

    def do_POST(self):
        body, path = self.rfile.read(int(self.headers["Content-Length"])), urlsplit(self.path).path
        if path == "/api/validate-yaml":
            return self.reply({})
        if path == "/api/repos/create":
            request = json.loads(body)
            kind, name = request.get("type") or "model", f"{request['organization']}/{request['name']}"
            if name in self.server.refused:
                return self.reply({"error": "refused"}, 403)
            self.server.repositories.setdefault((kind, name), {})
            self.server.settings[kind, name] = request
            return self.reply({"url": f"{self.server.url}/{'' if kind == 'model' else kind + 's/'}{name}"})
        kind, name, action, _ = _API.fullmatch(path).groups()
        files = self.server.repositories[kind, name]
        if action == "paths-info":
            return self.reply(
                [e for e in self.entries(files) if e["path"] in unquote(body.decode()).replace("&", "=").split("=")]
            )
        if action == "preupload":
            modes = [{**file, "uploadMode": "regular", "shouldIgnore": False} for file in json.loads(body)["files"]]
            return self.reply({"files": modes})
        for line in map(json.loads, body.splitlines()):
            if line["key"] == "file":
                files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
            elif line["key"] == "deletedFile":
                del files[line["value"]["path"]]
        self.server.commits.append(name)
        self.reply({"commitUrl": f"{self.server.url}/{name}/commit/{self.revision}", "commitOid": self.revision})

    @property
    def revision(self):
        return _digest(str(len(self.server.commits)).encode())

    def entries(self, files):
        folders = {path[: slash.start()] for path in files for slash in re.finditer("/", path)}
        return [{"type": "directory", "path": path, "oid": "0"} for path in folders] + [
            {"type": "file", "path": path, "size": len(content), "oid": _digest(content)}
            for path, content in files.items()
        ]

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        if path == "/api/whoami-v2":
            return self.reply({"name": "someone"})
        match = _FILE.fullmatch(path) or _API.fullmatch(path)
        files = self.server.repositories.get((match[1] or "model", match[2])) if match else None
        if files is None:
            return self.missing("RepoNotFound")
        if match.re is _FILE:
            return self.send_file(files.get(match[3]))
        if match[3] == "tree":
            prefix, is_recursive = match[4] and match[4] + "/", "recursive=true" in self.path.lower()
            below = [e for e in self.entries(files) if e["path"].startswith(prefix)]
            below = [e for e in below if is_recursive or "/" not in e["path"].removeprefix(prefix)]
            return self.reply(below) if below or not prefix else self.missing("EntryNotFound")
        private = self.server.settings[match[1], match[2]].get("visibility") == "private"
        self.reply(
            {"id": match[2], "sha": self.revision, "private": private, "siblings": [{"rfilename": p} for p in files]}
        )

    def send_file(self, content):
        if content is None:
            return self.missing("EntryNotFound")
        headers = {"X-Repo-Commit": self.revision, "ETag": f'"{_digest(content)}"'}
        if wanted := re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", "")):
            return self.reply(content[int(wanted[1]) : int(wanted[2]) + 1], 206, **headers)
        self.reply(content, **headers)

    do_HEAD = do_GET


@contextmanager
def running_hub(home):
    """`server.environment` points a new process at it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.repositories, server.settings, server.commits, server.refused = {}, {}, [], set()
        server.environment = {
            "HF_ENDPOINT": server.url,
            "HF_TOKEN": TOKEN,
            "HF_HOME": str(home),
            "HF_HUB_DISABLE_XET": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "HF_UPDATE_DOWNLOAD_COUNTS": "0",
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
