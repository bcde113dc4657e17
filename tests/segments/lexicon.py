"""A few invented entries in SentiWordNet's format, where NLTK looks for the real thing."""

import zipfile

import nltk.data

NAME = "sentiwordnet/SentiWordNet_3.0.0.txt"
ENTRIES = """\
# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss
a\t1\t0.75\t0\tgood#1 sturdy#1\tfit for "use
a\t2\t0\t0.75\tbad#1 flimsy#1 sturdy#2\tunfit
v\t3\t0\t0.5\thate#1\tdislike
\t\t\t\t#\t
"""


def install(folder, monkeypatch, entries=ENTRIES, zipped=False):
    monkeypatch.setattr(nltk.data, "path", [str(folder)])
    if entries is not None:
        (folder / "corpora").mkdir(parents=True)
        if zipped:
            with zipfile.ZipFile(folder / "corpora/sentiwordnet.zip", "w") as archive:
                archive.writestr(NAME, entries)
        else:
            (folder / "corpora/sentiwordnet").mkdir()
            (folder / "corpora" / NAME).write_text(entries, encoding="utf-8")
