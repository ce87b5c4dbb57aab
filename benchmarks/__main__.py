"""Every timing, with its baselines: `python -m benchmarks`. Each part also runs alone."""

from benchmarks import answers, cooking, hosting, interfaces, scaling, terminal, throughput

for part in (answers, cooking, terminal, interfaces, throughput, hosting, scaling):
    part.main()
    print(flush=True)
