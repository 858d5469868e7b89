"""A book to an .xlsx file, row by row, so that memory does not grow with the class."""

import datetime
import io
import warnings
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from xlgen.book import theme
from xlgen.book.bodies import Bodies, copy_filled
from xlgen.book.cells import Stored
from xlgen.book.layout import Aliases, Cell, Column, Content, Origin, formula_by_row
from xlgen.book.model import Book, Chart, Sheet, Validation
from xlgen.formula import Expr, FormulaError, between, fn, render

Results = Mapping[str, Stored]
"""By sheet name."""

_CREATED = datetime.datetime(2027, 1, 1)  # fixed, so that equal input gives an equal file
_A4 = 9
_MOST_PAGE_BREAKS = 1023
# Where no height is set, LibreOffice measures every cell of the row as it opens the file.
_WORKINGS_ROW = 18.75


def write(book: Book, path: Path, results: Results | None = None, *, compression: int | None = None) -> None:
    """Write the book. Without `results` no formula has a stored value, so every program computes it.

    `compression` is zlib's level. 9 takes a few seconds more for a file that is a sixth smaller, and 1 suits a draft.
    """
    # Column widths count in the default font's digits, so that font is the same in every language.
    font = {"font_name": theme.FONTS[book.lang]}
    draft, bodies = io.BytesIO(), {}
    workbook = xlsxwriter.Workbook(
        draft, {"constant_memory": True, "default_format_properties": {"valign": "vcenter"}}
    )
    workbook.set_properties({"title": book.title[:255], "created": _CREATED})
    workbook.set_tab_ratio(85)
    for name, value in book.properties.items():
        workbook.set_custom_property(name, value)
    formats = cache(lambda style: workbook.add_format(font | theme.properties(style)))
    aliases: Aliases = {}
    may_share = results is None or book.follows_edits
    with warnings.catch_warnings():
        # XlsxWriter reports a refusal by a warning and carries on without the thing refused.
        warnings.filterwarnings("error", module="xlsxwriter")
        for number, sheet in enumerate(book.sheets, start=1):
            stored = None if results is None else results.get(sheet.name, {})
            writer = _SheetWriter(workbook, sheet, formats, stored, aliases, may_share=may_share)
            writer.write()
            if book.opens_on and sheet.key == book.opens_on:
                writer.out.activate()
            bodies[f"xl/worksheets/sheet{number}.xml"] = writer.bodies
        if taken := aliases.keys() & book.names.keys():
            raise FormulaError(f"{taken} stand for two places each")
        for name, address in (
            aliases | {n: place.address(Origin()) for n, place in book.names.items()}
        ).items():
            workbook.define_name(name, "=" + address)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from error
    copy_filled(draft, path, bodies, compression)


class _SheetWriter:
    def __init__(
        self,
        workbook: Any,
        sheet: Sheet,
        formats: Any,
        stored: Stored | None,
        aliases: Aliases,
        *,
        may_share: bool,
    ) -> None:
        self.workbook, self.sheet, self.formats, self.stored = workbook, sheet, formats, stored or {}
        self.out, self.bodies = (
            workbook.add_worksheet(sheet.name),
            Bodies(stored, aliases, may_share=may_share),
        )
        self.aliases = aliases

    def write(self) -> None:
        self._set_up_page()
        self._write_rows()
        for place, condition, style in self.sheet.highlights:
            criteria = "=" + formula_by_row(condition, self.sheet.name, self.aliases)(0)
            look = self.workbook.add_format(theme.properties(style))
            self.out.conditional_format(
                *place.corners, {"type": "formula", "criteria": criteria, "format": look}
            )
        for place in self.sheet.heat_maps:
            scale: dict[str, Any] = {"type": "3_color_scale"}
            for end, value, colour in zip(("min", "mid", "max"), (0, 0.5, 1), theme.HEAT, strict=True):
                scale |= {f"{end}_type": "num", f"{end}_value": value, f"{end}_color": colour}
            self.out.conditional_format(*place.corners, scale)
        for place, full in self.sheet.bars:
            bar = {"type": "data_bar", "bar_color": theme.HEAT[-1], "bar_solid": True, "min_type": "num"}
            ends = {"min_value": 0} | ({} if full is None else {"max_type": "num", "max_value": full})
            self.out.conditional_format(*place.corners, bar | ends)
        for validation in self.sheet.validations:
            self._validate(validation)
        for chart in self.sheet.charts:
            self._draw(chart)

    def _set_up_page(self) -> None:
        sheet, out = self.sheet, self.out
        out.set_tab_color(theme.TAB_COLOURS[sheet.role])
        out.hide_gridlines(1 if sheet.gridlines else 2)
        out.set_paper(_A4)
        out.set_margins(0.5, 0.5, 0.5, 0.6)
        out.set_footer("&L&A&R&P" if sheet.footer else "")
        out.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        if sheet.role == "workings":
            out.set_default_row(_WORKINGS_ROW)
        if sheet.protected:
            out.protect("", {"format_columns": True, "format_rows": True})
        if sheet.landscape:
            out.set_landscape()
        if sheet.fit_width:
            out.fit_to_pages(*sheet.most_pages)
        if sheet.frozen:
            out.freeze_panes(*sheet.frozen)
            if sheet.most_pages[0] > 1:
                out.repeat_columns(0, sheet.frozen[1] - 1)
        if sheet.repeat_rows:
            out.repeat_rows(*sheet.repeat_rows)
        if sheet.print_area is not None and sheet.printed_rows is not None:
            area = sheet.print_area
            first, last = (
                fn.INDEX(area, row, col) for row, col in ((1, 1), (sheet.printed_rows, area.right + 1))
            )
            self.workbook.define_name(
                f"'{sheet.name}'!_xlnm.Print_Area", "=" + render(between(first, last), Origin())
            )
        elif sheet.print_area is not None:
            out.print_area(*sheet.print_area.corners)
        out.set_h_pagebreaks(sheet.page_breaks[:_MOST_PAGE_BREAKS])
        out.set_v_pagebreaks(sheet.column_breaks)
        widths, folded = sheet.given_widths(), sheet.folded_columns
        for col in {*widths, *sheet.column_styles, *folded, *(col + 1 for col in folded)}:
            outline = {"level": 1, "hidden": True} if col in folded else {"collapsed": col - 1 in folded}
            out.set_column(col, col, widths.get(col), self.formats(sheet.column_styles.get(col, "")), outline)

    def _is_uniform(self, column: Column, single_rows: Collection[int]) -> bool:
        """Whether it is one formula or plain values, with no cell or link set over any row."""
        rows = range(column.table.first_row, column.table.first_row + column.table.rows)
        return not any(map(rows.__contains__, single_rows)) and not any(
            issubclass(kind, Expr) for kind in set(map(type, column.values))
        )

    def _write_rows(self) -> None:
        sheet = self.sheet
        singles: dict[int, list[Cell]] = defaultdict(list)
        single_rows: dict[int, list[int]] = defaultdict(list)
        for cell in sheet.cells.values():
            singles[cell.row].append(cell)
            for col in range(cell.col, cell.col + cell.span):
                single_rows[col].append(cell.row)
        for row, col in sheet.links:
            single_rows[col].append(row)
        runs: dict[int, list[tuple[int, list[Column], str | None]]] = defaultdict(list)
        for table in sheet.tables:
            singles[table.top] += [
                Cell(sheet.name, table.top, c.col, c.header, c.header_style) for c in table.columns
            ]
            for is_uniform, neighbours in groupby(
                table.columns, lambda c: self._is_uniform(c, single_rows[c.col])
            ):
                columns = list(neighbours)
                placeholder = self.bodies.placeholder(columns) if is_uniform else None
                for index in range(table.rows):
                    runs[table.first_row + index].append((index, columns, placeholder))
        for row in range(max([0, *singles, *runs]) + 1):
            if row in sheet.heights:
                self.out.set_row(row, sheet.heights[row])
            for run in runs.get(row, ()):
                self._write_run(row, *run)
            for cell in singles.get(row, ()):
                if cell.span > 1:
                    self.out.merge_range(
                        row, cell.col, row, cell.col + cell.span - 1, "", self.formats(cell.style)
                    )
                self._write(row, cell.col, cell.content, cell.style)

    def _write_run(self, row: int, index: int, columns: list[Column], placeholder: str | None) -> None:
        for column in columns[:1] if placeholder and index else columns:
            if placeholder is None:
                value = column.values[index] if index < len(column.values) else column.formula
                self._write(row, column.col, value, column.style, index)
            elif self.out.write_formula(row, column.col, placeholder, self.formats(column.style), ""):
                raise FormulaError(f"{self.sheet.name} has too many columns")

    def _write(self, row: int, col: int, content: Content, style: str, index: int | None = None) -> None:
        out, look, name = self.out, self.formats(style), self.sheet.name
        if isinstance(content, Expr):
            text = (
                render(content, Origin(name))
                if index is None
                else formula_by_row(content, name, self.aliases)(index)
            )
            failed = out.write_formula(row, col, text, look, self.stored.get((row, col), ""))
        elif (row, col) in self.sheet.links:
            failed = out.write_url(row, col, f"internal:'{self.sheet.links[row, col]}'!A1", look, content)
        elif content is None or content == "":
            failed = out.write_blank(row, col, None, look)
        elif not isinstance(content, str):
            failed = out.write_number(row, col, content, look)
        elif content.startswith("<r>"):
            # As one string, XlsxWriter would take this for its own rich-text markup.
            failed = out.write_rich_string(row, col, "<", "r", content[2:], look)
        else:
            failed = out.write_string(row, col, content, look)
        if failed:
            raise FormulaError(f"{name}: row {row}, column {col} could not be written")

    def _validate(self, validation: Validation) -> None:
        rule: dict[str, Any] = {"show_error": validation.strict}
        if validation.message:
            rule["error_message"] = validation.message
        if validation.prompt:
            rule["input_message"] = validation.prompt
        if validation.between:
            low, high = validation.between
            rule |= {"validate": "decimal", "criteria": "between", "minimum": low, "maximum": high}
        elif isinstance(validation.choices, Expr):
            rule |= {"validate": "list", "source": "=" + render(validation.choices, Origin(self.sheet.name))}
        elif validation.choices:
            rule |= {"validate": "list", "source": list(validation.choices)}
        else:
            rule["validate"] = "any"
        self.out.data_validation(*validation.place.corners, rule)

    def _draw(self, chart: Chart) -> None:
        drawing = self.workbook.add_chart({"type": chart.kind})
        for series in chart.series:
            name = series.name
            x, y = ([place.sheet, *place.corners] for place in (series.x, series.y))
            named = {"name": name if isinstance(name, str) else [name.sheet, name.row, name.col]}
            drawing.add_series(named | {"categories": x, "values": y} | theme.SERIES[series.look])
        axis: dict[str, Any] = {"name_font": {"bold": False, "size": 9}, "num_font": {"size": 9}}
        if chart.limits:
            axis = {"min": chart.limits[0], "max": chart.limits[1], "visible": False}
            for set_area in (drawing.set_chartarea, drawing.set_plotarea):
                set_area({"border": {"none": True}, "fill": {"none": True}})
        grid = {"major_gridlines": {"visible": not chart.limits, "line": {"color": theme.RULE}}}
        drawing.set_x_axis({"name": chart.x_title} | axis)
        drawing.set_y_axis({"name": chart.y_title} | axis | grid)
        drawing.set_title({"none": True})
        drawing.set_legend({"none": True})
        drawing.set_size({"width": chart.size[0], "height": chart.size[1]})
        self.out.insert_chart(chart.row, chart.col, drawing, {"description": str(chart.series[0].name)})
