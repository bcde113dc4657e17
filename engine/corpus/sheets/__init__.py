"""Spec sheets as people have them, each turned into a list of named values under their headings."""

from engine.corpus.sheets.files import load_sheets
from engine.corpus.sheets.mappings import sheet_from_mapping
from engine.corpus.sheets.model import Sheet, Spec
from engine.corpus.sheets.products import assign_products

__all__ = ["Sheet", "Spec", "assign_products", "load_sheets", "sheet_from_mapping"]
