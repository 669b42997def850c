"""A lecture hall on one process, over real websockets on loopback."""

import asyncio
import json
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.growing import synthetic
from benchmarks.timing import heading, ms, row
from tests.browsing import chromium, free_port, new_page, running, serving, shows, upload

STEPS = [
    "Dataset",
    "Parent_entropy",
    "Best_feature",
    "Root_node",
    "Child_entropy",
    "Whole_tree",
    "Classify",
    "Tree_vs_network",
]
LESSONS = ["credit_card", "vegetables", "red_green"]
SIZES, PAUSE, ACTIONS = (50, 100, 150), 5.0, 9


@contextmanager
def mirror():
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", "benchmarks/mirror.py", f"--server.port={port}"]
    with running(command, f"http://127.0.0.1:{port}/_stcore/health"):
        yield f"http://127.0.0.1:{port}"


async def learner(address, number, mode, pause=PAUSE, actions=ACTIONS):
    """Goes through the course, editing a cell on every third action. Returns each action's time, and the errors."""
    lesson, step = LESSONS[number % 3], number // 3 % 8
    cookie = {"Cookie": f"bench={mode}:{lesson}-{step}"}
    times, errors, editor, edits = [], 0, None, {}
    await asyncio.sleep(random.Random(number).uniform(0, pause))
    url = f"{address.replace('http', 'ws')}/_stcore/stream"
    async with connect(
        url,
        additional_headers=cookie,
        subprotocols=["streamlit"],
        max_size=None,
        proxy=None,
        open_timeout=120,
        ping_interval=None,
    ) as socket:
        for action in range(actions):
            if action % 3 == 2:
                edits[action // 3 % 6] = {"1": str(20 + action)}
            else:
                step += 1
            message = BackMsg()
            message.rerun_script.page_name, message.rerun_script.query_string = STEPS[step % 8], f"lesson={lesson}"
            if editor:
                state = {"edited_rows": edits, "added_rows": [], "deleted_rows": []}
                message.rerun_script.widget_states.widgets.add(id=editor, string_value=json.dumps(state))
            start = time.perf_counter()
            await socket.send(message.SerializeToString())
            while True:
                answer = ForwardMsg.FromString(await asyncio.wait_for(socket.recv(), 120))
                element = answer.delta.new_element
                editor, errors = element.dataframe.id or editor, errors + element.HasField("exception")
                if answer.HasField("script_finished") and answer.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                    break
            times.append(time.perf_counter() - start)
            await asyncio.sleep(max(0, pause - times[-1]))
    return times, errors


def hall(address, learners, mode="plain", **options):
    async def together():
        return await asyncio.gather(*(learner(address, number, mode, **options) for number in range(learners)))

    with ThreadPoolExecutor(1) as apart:  # Playwright has this thread's event loop
        results = apart.submit(asyncio.run, together()).result()
    return [one for times, _ in results for one in times], sum(errors for _, errors in results)


def summary(times, errors):
    return ms(statistics.median(times)), ms(statistics.quantiles(times, n=20)[-1]), f"{len(times):,}", errors


def megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return f"{int(status.partition('VmRSS:')[2].split()[0]) // 1024} MB"


def main():
    heading(f"Learners, each acting every {PAUSE:g} s", "", "Median", "95% within", "Actions", "Errors")
    with mirror() as address:
        hall(address, 24, "app", pause=0)  # one recording for each lesson and first page
        for learners in SIZES:
            row(f"{learners} on the bare page", *summary(*hall(address, learners, "bare")))
    with serving(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1") as (address, process), chromium() as browser:
        hall(address, 24, pause=0)
        memory = [megabytes(process)]
        for learners in SIZES:
            row(f"{learners} on the app", *summary(*hall(address, learners)))
        for _ in range(3):
            time.sleep(3)
            hall(address, 1, pause=0, actions=1)  # Streamlit drops old sessions when a new one comes
            memory.append(megabytes(process))
            hall(address, SIZES[-1], pause=0, actions=3)

        page, content = (
            new_page(browser, f"{address}/Dataset"),
            synthetic(300_000, 5).round(4).to_csv(index=False).encode(),
        )
        upload(page, "big.csv", content)
        row(
            f"30 learners, while another opens a {len(content) >> 20} MB table", *summary(*hall(address, 30, actions=3))
        )
        shows(page, "300,000 rows")
        memory.append(megabytes(process))
        page.context.close()
        time.sleep(3)
        for _ in range(2):
            hall(address, 30, pause=0, actions=3)
            time.sleep(3)
        memory.append(megabytes(process))
    heading(
        "The server's memory",
        "At the start",
        "After the halls",
        "After 150 more",
        "And 150 more",
        "With the large table open",
        "After its owner left",
    )
    row(*memory)


if __name__ == "__main__":
    main()
