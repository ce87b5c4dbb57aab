"""Every timing, with its baselines, in one run: `python -m benchmarks`. Each part runs alone too."""

from benchmarks import answers, hosting, interfaces, scaling, terminal, throughput

for part in (answers, terminal, interfaces, throughput, hosting, scaling):
    part.main()
    print(flush=True)
