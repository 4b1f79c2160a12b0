import http.client
import json
import re
import signal
import socket
import subprocess
import sys
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.commands.listen.companion import parse_problem, save_problem
from judge.commands.listen.server import MAX_BODY_BYTES, open_listener
from judge.languages.table import load_languages
from judge.loaders.overrides import Overrides
from judge.loaders.targets import load_targets
from judge.model.errors import InputError

TASK = {
    "name": "A. Add Two",
    "url": "https://contest.example/1/A",
    "timeLimit": 1500,
    "memoryLimit": 512,
    "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5 5\n", "output": "10\n"}],
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
}
HEADERS = {"Content-Type": "application/json", "Origin": "chrome-extension://abcdef"}


def send(port, problem=TASK, *, method="POST", headers=()):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    body = problem if isinstance(problem, bytes) else json.dumps(problem)
    connection.request(method, "/", body, HEADERS | dict(headers))
    with connection.getresponse() as response:
        assert not response.getheader("Access-Control-Allow-Origin")
        return response.status


@pytest.fixture
def listener(tmp_path):
    with open_listener(tmp_path, 0, lambda outcome: None) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def test_a_problem_arrives_with_its_samples_and_limits(listener, load):
    assert listener.server_address[0] == "127.0.0.1"
    assert send(listener.port) == 200
    problem = load("a_add_two")
    assert problem.title == "A. Add Two"
    assert problem.judging.limits[:2] == (1.5, 512)
    assert [(case.name, case.input.read(), case.answer.read()) for case in problem.cases] == [
        ("sample/1", b"1 2\n", b"3\n"),
        ("sample/2", b"5 5\n", b"10\n"),
    ]


def test_named_files_are_carried_over_and_unusable_values_are_not(listener, load):
    files = {
        "input": {"type": "file", "fileName": "gift.in"},
        "output": {"type": "file", "fileName": "../gift.out"},
    }
    assert send(listener.port, TASK | files | {"timeLimit": None, "memoryLimit": -1}) == 200
    judging = load("all").judging
    assert (judging.input_file, judging.output_file) == ("gift.in", None)
    assert judging.limits[:2] == (2, 256)


def test_the_samples_of_an_interactive_problem_are_kept_but_not_judged(listener, load, tmp_path):
    send(listener.port, TASK | {"interactive": True})
    assert load("all").cases == ()
    assert (tmp_path / "cases/a_add_two/_dialogues/1.ans").read_text() == "3\n"


def test_nothing_is_overwritten(listener, tmp_path):
    send(listener.port)
    edited = tmp_path / "cases/a_add_two/sample/1.ans"
    edited.write_text("mine\n")
    send(listener.port)
    send(listener.port, TASK | {"url": "https://contest.example/2/A"})
    assert edited.read_text() == "mine\n"
    assert sorted(path.name for path in (tmp_path / "cases").iterdir()) == [
        "a_add_two",
        "a_add_two_2",
    ]


@pytest.mark.parametrize(
    ("request_options", "status"),
    [
        ({"headers": {"Origin": "https://page.example"}}, 403),
        ({"headers": {"Origin": "http://localhost:8000"}}, 403),
        ({"headers": {"Origin": "null"}}, 403),
        ({"headers": {"Host": "page.example:10043"}}, 403),
        ({"headers": {"Content-Type": "text/plain"}}, 415),
        ({"headers": {"Content-Type": "text/plain; x=application/json"}}, 415),
        ({"method": "OPTIONS"}, 405),
        ({"method": "GET"}, 405),
        ({"headers": {"Content-Length": str(MAX_BODY_BYTES + 1)}}, 413),
        ({"headers": {"Content-Length": "-1"}}, 411),
        ({"problem": b"{"}, 400),
        ({"problem": b"[" * 100_000}, 400),
        ({"problem": TASK | {"name": 7}}, 400),
        ({"problem": TASK | {"tests": [{"input": "1"}]}}, 400),
    ],
)
def test_other_requests_are_refused_and_write_nothing(listener, tmp_path, request_options, status):
    assert send(listener.port, **request_options) == status
    assert list(tmp_path.iterdir()) == []
    assert send(listener.port) == 200


def test_an_idle_connection_holds_up_nobody(listener):
    with socket.create_connection(("127.0.0.1", listener.port)):
        assert send(listener.port) == 200


def test_a_port_in_use_is_named(listener, tmp_path):
    with pytest.raises(InputError, match=f"port {listener.port}: cannot listen"):
        open_listener(tmp_path, listener.port, print)


@given(
    title=st.text() | st.sampled_from(["../../x", "all", "-rf", "미로 탈출", '"\ntime_limit = 9'])
)
def test_any_title_gives_one_problem_that_loads(tmp_path_factory, title):
    root = tmp_path_factory.mktemp("listen")
    saved = save_problem(
        root, parse_problem(json.dumps(TASK | {"name": title, "url": title}).encode())
    )
    assert re.fullmatch(r"[^\W_]\w*", saved.name)
    (problem,) = load_targets([saved.name], root, load_languages(), Overrides())
    assert (problem.target, problem.judging.limits.time_s) == ((saved.name,), 1.5)


def test_the_command_receives_a_problem_that_can_then_be_judged(tmp_path, write, judged):
    command = [sys.executable, "-m", "judge", "listen", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        try:
            port = int(re.search(r"localhost:(\d+)", process.stderr.readline())[1])
            assert send(port) == 200
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.communicate(timeout=20)[0].startswith("a_add_two: saved with 2 samples")
    assert process.returncode == 130
    write({"solutions/a_add_two/a.py": "print(sum(map(int, input().split())))"})
    assert judged("a_add_two")["a.py"]["verdict"] == "AC"
