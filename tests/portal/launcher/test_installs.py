import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from portal.launcher import installs


def test_work_ends_only_once_the_thread_that_woke_it_is_back(monkeypatch):
    wake, back = asyncio.SelectorEventLoop._write_to_self, []

    def slowly(loop):
        wake(loop)
        time.sleep(0.1)
        back.append(True)

    async def work():
        done = (loop := asyncio.get_running_loop()).create_future()
        threads.submit(loop.call_soon_threadsafe, done.set_result, None)
        await done

    monkeypatch.setattr(asyncio.SelectorEventLoop, "_write_to_self", slowly)
    with ThreadPoolExecutor(2) as threads:  # Its event loop cannot share Playwright's.
        threads.submit(installs.awaited, work()).result()
        assert back
