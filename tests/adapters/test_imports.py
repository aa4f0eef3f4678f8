import os
import subprocess
import sys

import pytest
from host_display import HOSTS, need_host


def run(code):
    environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    command = [sys.executable, "-P", "-c", code]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("host", HOSTS)
def test_a_missing_toolkit_is_named_with_its_remedy(host):
    result = run(
        f"import sys; sys.modules[{HOSTS[host]!r}] = None; import dispatcher.adapters.{host}"
    )
    remedy = "python3-tk" if host == "tk" else f'pip install ".[{host}]"'
    assert remedy in result.stderr.splitlines()[-1]


@pytest.mark.parametrize("host", HOSTS)
def test_an_adapter_imports_with_no_display_and_no_other_toolkit(host):
    need_host(host)
    result = run(f"import sys, dispatcher.adapters.{host}; print(*sys.modules)")
    assert set(result.stdout.split()) & set(HOSTS.values()) == {HOSTS[host]}
