"""A workbook on standard input; a line of JSON for each row on standard output.

The library lays out every cell between a sheet's corners, and aborts when it cannot, so it runs as
a process of its own under the cap on memory given as the argument. This imports nothing of ours.
"""

import io
import json
import sys

from python_calamine import CalamineError, CalamineWorkbook

UNREADABLE = 3  # the exit status, with the cause as the output


def main(cap: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (cap if hard < 0 else min(cap, hard), hard))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            for line, row in enumerate(sheet.iter_rows() if sheet.start else (), 1):
                if row.count("") < len(row):
                    print(json.dumps([name, line, list(map(str, row))]))
    except CalamineError as error:
        print(json.dumps(str(error)))
        sys.exit(UNREADABLE)


if __name__ == "__main__":
    main(int(sys.argv[1]))
