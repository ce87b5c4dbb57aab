"""Mixed updates from many chats, through 429s, 5xx, time-outs, cut connections, reloads and a kill.

`python -m benchmarks.soak [UPDATES]` exits 1 if the bot fails a check in `verdict`.
`python -m benchmarks.soak --broken` exits 1 unless each of three broken bots fails its check.
"""
