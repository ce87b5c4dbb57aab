"""The chart process: a line of JSON in, a JPEG in base64 out. Its input ends with the bot.

Telegram turns any photo into a JPEG, and a PNG takes five times as long to encode.
"""

import sys
from base64 import b64encode

from msgspec import json

from bot.views.chart_drawing import draw
from bot.views.charts import Chart

if __name__ == "__main__":
    for line in sys.stdin.buffer:
        print(b64encode(draw(json.decode(line, type=Chart), "jpeg")).decode(), flush=True)
