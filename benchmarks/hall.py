"""`python -m benchmarks.hall [OLDER_CHECKOUT]`: how many learners one process serves, first loads included."""

import asyncio
import http.client
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.releases import releases
from benchmarks.timing import heading, ms, row
from pages.ui.contents import STEPS
from tests.browsing import chromium

PATHS = [step.path for step in STEPS]
LESSONS = ["credit_card", "vegetables", "red_green"]
PAUSE, ACTIONS, WITHIN = 2.0, 9, 0.5  # seconds between a learner's actions; how many she makes; seconds for one
CONNECTIONS = 6  # as a browser opens
FEWEST, MOST, TRIALS = 4, 128, 5


def files_of_each_step(release, address):
    """What Chromium fetches on a first visit."""
    files = {}
    with chromium() as browser:
        for path in PATHS:
            with browser.new_page() as page:
                page.goto(f"{address}/{path}")
                release.settle(page)
                fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
                files[path] = {"/", *(urlsplit(url).path for url in fetched if url.startswith(address))}
    return files


def fetch(address, paths):
    with closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        for path in paths:
            connection.request("GET", path, headers={"Accept-Encoding": "gzip, deflate"})
            connection.getresponse().read()


class Learner:
    """Arrives with an empty cache, and goes through the steps, editing a cell on every third action."""

    def __init__(self, release, address, files, number):
        self.release = release
        self.address = address
        self.files = files
        self.number = number
        self.step = number // len(LESSONS)
        self.cached = set()
        self.pages = {}  # each one's hash, by its path
        self.seen = {}
        self.edits = {}
        self.widgets = []
        self.socket = None

    @property
    def path(self):
        return PATHS[self.step % len(PATHS)]

    async def times(self, pause):
        await asyncio.sleep(random.Random(self.number).uniform(0, pause))
        times = []
        for action in [self.arrive, *[self.turn_the_page, self.edit, self.turn_the_page] * ACTIONS][:ACTIONS]:
            start = time.perf_counter()
            await action()
            times.append(time.perf_counter() - start)
            await asyncio.sleep(max(0, pause - times[-1]))
        await self.socket.close()
        return times

    async def arrive(self):
        await self.load_files()
        url = f"{self.address.replace('http', 'ws')}/_stcore/stream"
        options = {"max_size": None, "proxy": None, "open_timeout": 60, "ping_interval": None}
        self.socket = await connect(url, subprotocols=["streamlit"], **options)
        await self.run()
        await self.run(self.release.nothing_kept(self.seen))

    async def turn_the_page(self):
        self.step += 1
        await self.run()
        await self.load_files()

    async def edit(self):
        self.edits[len(self.edits)] = str(21 + len(self.edits))
        self.widgets = [self.release.edit(self.seen, self.edits)]
        await self.run()

    async def load_files(self):
        wanted = sorted(self.files[self.path] - self.cached)
        shares = (wanted[first::CONNECTIONS] for first in range(min(CONNECTIONS, len(wanted))))
        await asyncio.gather(*(asyncio.to_thread(fetch, self.address, share) for share in shares))
        self.cached.update(wanted)

    async def run(self, *triggers):
        message = BackMsg()
        message.rerun_script.page_name = self.path
        message.rerun_script.page_script_hash = self.pages.get(self.path, "")
        message.rerun_script.query_string = f"lesson={LESSONS[self.number % len(LESSONS)]}"
        message.rerun_script.widget_states.widgets.extend([*self.widgets, *triggers])
        await self.socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 60))
            self.pages |= {page.url_pathname: page.page_script_hash for page in answer.navigation.app_pages}
            if kind := answer.delta.new_element.WhichOneof("type"):
                element = getattr(answer.delta.new_element, kind)
                assert kind != "exception", f"{self.path} failed"
                self.seen[getattr(element, "component_name", kind)] = element
            if answer.HasField("script_finished") and answer.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                return


def hall(release, address, files, learners, pause=PAUSE):
    """The time of every action."""

    async def together():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(learners * CONNECTIONS))
        return await asyncio.gather(*(Learner(release, address, files, n).times(pause) for n in range(learners)))

    return [one for times in asyncio.run(together()) for one in times]


def most_learners(release):
    """By halving the range between a hall that it serves and one that it does not. 0 if it served none."""
    with release.serving() as address:
        files = files_of_each_step(release, address)
        hall(release, address, files, len(LESSONS), pause=0)  # so that every module has been imported
        served, too_many = 0, MOST
        for _ in range(TRIALS):
            learners = round((max(served, FEWEST) * too_many) ** 0.5)
            times = hall(release, address, files, learners)
            nearly_all = statistics.quantiles(times, n=20)[-1]
            row(release.name, learners, ms(statistics.median(times)), ms(nearly_all))
            if nearly_all <= WITHIN:
                served = learners
            else:
                too_many = learners
    return served


def main(older=None):
    heading(f"Learners who all arrive within {PAUSE:g} s, and act as often", "", "Learners", "Median", "95% within")
    now, *before = map(most_learners, releases(older))
    print(f"\nWith 95% of actions within {ms(WITHIN)}, one process serves {now} learners.")
    if any(before):
        print(f"Before, it served {before[0]}: this is {now / before[0]:.2f}× as many. The target is 1.5×.")


if __name__ == "__main__":
    main(*sys.argv[1:])
