"""A folder served on loopback by Debian's nginx-light or apache2-bin, with redirect rules."""

import contextlib
import http.client
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

SERVERS = ("nginx", "apache")
NGINX = """
daemon off; master_process off; pid {work}/pid; error_log {work}/log;
events {{}}
http {{
    access_log off;
    server {{ listen 127.0.0.1:{port}; root {work}/site; include {work}/site/.htaccess; }}
}}
"""
APACHE = """
ServerName localhost
Listen 127.0.0.1:{port}
PidFile {work}/pid
ErrorLog {work}/log
User nobody
Group nogroup
{modules}
DocumentRoot {work}/site
<Directory {work}/site>
    AllowOverride FileInfo
</Directory>
"""
MODULES = "\n".join(
    f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so"
    for name in ("mpm_event", "authz_core", "alias", "dir")
)


@contextlib.contextmanager
def serving(server, folder, rules):
    """Gives the port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as work:
        os.chmod(work, 0o755)
        shutil.copytree(folder, f"{work}/site", symlinks=True)
        Path(work, "site/.htaccess").write_text(rules)
        settings = Path(work, "conf")
        template = NGINX if server == "nginx" else APACHE
        settings.write_text(template.format(work=work, port=port, modules=MODULES))
        commands = {
            "nginx": ["/usr/sbin/nginx", "-e", f"{work}/log", "-c", settings],
            "apache": ["/usr/sbin/apache2", "-X", "-f", settings],
        }
        with subprocess.Popen(commands[server]) as process:
            try:
                _wait_for(process, port)
                yield port
            finally:
                process.kill()


def _wait_for(process, port):
    while process.poll() is None:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    raise SystemExit(f"{process.args[0]} refused its settings")


def get(port, address):
    """The status, the location and the body."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", re.sub(r"^http://[^/]+", "", address))
        response = connection.getresponse()
        return response.status, response.getheader("Location"), response.read()
