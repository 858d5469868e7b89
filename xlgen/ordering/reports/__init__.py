"""The ordering questions' own sheets."""


def add_reports(marked, results, students):
    pass
