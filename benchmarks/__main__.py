"""Every timing, with its baselines, in one run: `python -m benchmarks`."""

from benchmarks import answers, interfaces, scaling, throughput

for part in (answers, interfaces, throughput, scaling):
    part.main()
    print(flush=True)
