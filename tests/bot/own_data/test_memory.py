import asyncio
import gc
import weakref

from bot.own_data import memory


class Cyclic:
    def __init__(self):
        self.itself = self


async def test_an_old_engine_is_freed_once_the_last_reply_lets_go(monkeypatch):
    monkeypatch.setattr(memory, "FIRST_PAUSE", 0.01)
    held, freed = Cyclic(), asyncio.Event()
    weakref.finalize(held, freed.set)
    gc.disable()
    try:
        memory.give_memory_back_after(held)
        await asyncio.sleep(0.015)  # past the first try
        del held
        await asyncio.wait_for(freed.wait(), 10)
    finally:
        gc.enable()
