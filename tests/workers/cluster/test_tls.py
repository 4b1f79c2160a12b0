import json
import subprocess

import pytest


def tls_settings(folder, name):
    """Dask's settings for a new self-signed certificate, which is its own authority."""
    certificate, key = f"{folder}/{name}.pem", f"{folder}/{name}.key"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    subprocess.run(
        [*command.split(), "-subj", f"/CN={name}", "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    roles = {role: {"cert": certificate, "key": key} for role in ("scheduler", "worker", "client")}
    comm = {"require-encryption": True, "tls": {"ca-file": certificate, **roles}}
    (folder / f"{name}.yaml").write_text(json.dumps({"distributed": {"comm": comm}}))
    return {"DASK_CONFIG": f"{folder}/{name}.yaml"}


@pytest.mark.needs("openssl")
def test_only_a_client_with_the_certificate_is_served(loopback, write, judge):
    root = write({"cases/a/1.in": "\n", "cases/a/1.ans": "3\n", "solutions/a/a.py": "print(3)\n"})
    settings = tls_settings(root, "ours")
    with loopback.Cluster(root / "cluster", protocol="tls", env=settings) as cluster:
        cluster.add_workers("secure")
        assert cluster.address.startswith("tls://127.0.0.1:")
        served = judge("run", "all", "--cluster", cluster.address, env=settings)
        assert served.returncode == 0, served.stderr
        for other in ({}, tls_settings(root, "other")):
            refused = judge("run", "all", "--cluster", cluster.address, env=other)
            assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
            assert "TLS settings" in refused.stderr
