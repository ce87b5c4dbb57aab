"""The chart process: a line of JSON in, a PNG in base64 out. Its input ends with the bot."""

import sys
from base64 import b64encode

from msgspec import json

from bot.views.chart_drawing import draw
from bot.views.charts import Chart

if __name__ == "__main__":
    for line in sys.stdin.buffer:
        print(b64encode(draw(json.decode(line, type=Chart))).decode(), flush=True)
