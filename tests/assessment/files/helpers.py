import csv
import io

import xlsxwriter

# Under the key CADBE.
PLAIN = [
    ["ID", "Name", "Q1"],
    ["001", "Student 1", "CADBE"],
    ["002", "Student 2", "C,D,A,B,E"],
    ["003", "Student 3", "E;B;D;A;C"],
]
PLAIN_LM = ["10", "9", "0"]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(path, rows=None, percentages=(), **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for name, own in (sheets or {"Sheet1": rows}).items():
            sheet = book.add_worksheet(name)
            for column in percentages:
                sheet.set_column(column, column, None, book.add_format({"num_format": "0%"}))
            for index, row in enumerate(own):
                sheet.write_row(index, 0, row)
    return path
