"""Exports in shapes that no fixture has: other shops, survey tools, databases and languages."""

import json
import re

import pytest

from engine import cache
from tests.corpus.helper import column

A, B = "It boils fast and looks good", "The lid broke off in a week"
REPLY = "We are sorry and will send a new one"
FIRST, SECOND = "2024-03-25", "2024-08-01"


def named(header, first=FIRST, second=SECOND):
    return f"{header}\nAria;Private One;4;{A};{first};{REPLY}\nAria;Private Two;2;{B};{second};\n"


def records(shape):
    return [shape(text, stars, day) for text, stars, day in ((A, 4, FIRST), (B, 2, SECOND))]


def rows(header, shape):
    return "\n".join([header, *records(shape.format)])


EXPORTS = {
    "de.csv": named("Artikel;Kunde;Bewertung;Rezension;Erstellt am;Antwort", "25. März 2024", "1. Aug. 2024"),
    "fr.csv": named("Nom du produit;Auteur;Note;Avis;Publié le;Réponse", "25 mars 2024", "1er août 2024"),
    "es.csv": named("Producto;Usuario;CALIFICACION;Reseña;Fecha;Respuesta", "25 de marzo de 2024"),
    "pt.csv": named("Produto;Cliente;Nota;Comentário;Data;Resposta", "25/03/2024", "01/08/2024"),
    "it.csv": named("Prodotto;Autore;Voto;Recensione;Data;Risposta", second="1 agosto 2024"),
    "ja.csv": named("商品名;投稿者;評価;レビュー本文;投稿日;ショップからの返信"),
    "ru.csv": named("Товар;Автор;Оценка;Отзыв;Дата;Ответ"),
    "blog-shop.csv": rows("product,comment_content,rating,comment_date,comment_parent", "Aria,{},{},{},0")
    + f"\nAria,{REPLY},,{SECOND},1",
    "pasted-reply.csv": rows(
        "product,text,rating,date", f'Aria,"{{}}\nResponse from the owner: {REPLY}",{{}},{{}}'
    ),
    "scraped-map.csv": rows("place,rating,review_text,review_rating,date", "Aria,4.4,{},{},{}"),
    "empty-note.csv": rows("product,Note,text,Score given,date", "Aria,,{},{},{}"),
    "form.csv": rows(
        "Which product did you buy?,Your answer,How satisfied are you?,Response date", "Aria,{},{},{}"
    ),
    "coded-survey.csv": rows(
        "IPAddress,Q1,Q2,Q3,RecordedDate\n"
        "IP Address,Which product?,What did you think?,How would you rate the product?,Recorded Date\n"
        + ",".join(['{"ImportId":"x"}'] * 5),
        "192.0.2.1,Aria,{},{},{}",
    ),
    "two-row-survey.csv": rows(
        "Respondent ID,Product,Any comments?,Please rate us,End Date\n,,Open-Ended Response,Response,",
        "7,Aria,{},{},{}",
    ),
    "grid.json": json.dumps(
        {"values": [["Product", "Review", "Rating", "Date"], *records(lambda *row: ["Aria", *row])]}
    ),
    "search.json": json.dumps(
        records(lambda t, s, d: {"_score": 1, "_source": {"item": "Aria", "text": t, "stars": s, "date": d}})
    ),
    "database.json": json.dumps(
        records(
            lambda t, s, d: {"item": ["Aria"], "text": t, "rating": {"$numberInt": s}, "date": {"$date": d}}
        )
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_export(name, folder):
    corpus = folder.read(name, EXPORTS[name])
    found = [(*row[:3], str(row[3])) for row in corpus.reviews["entity", "text", "rating", "date"].rows()]
    assert (found, corpus.warnings) == ([("Aria", A, 4, FIRST), ("Aria", B, 2, SECOND)], [])
    assert not re.search(rb"(?i)private|192\.0\.2|sorry", next(cache.folder().iterdir()).read_bytes())


@pytest.mark.parametrize(
    "content",
    ["text,Rating (1-10)\nHot,4\n", "text,Score out of 10\nHot,4\n", "text,rating,bestRating\nHot,4,10\n"],
)
def test_a_scale_that_the_file_states(content, folder):
    assert column(folder.read("a.csv", content), "rating") == [2]


def test_questions_that_ask_for_pros_and_cons(folder):
    content = f"What do you like best about Aria?,What do you dislike about Aria?\n{A},{B}\n"
    assert folder.read("a.csv", content).reviews["pros", "cons"].row(0) == (A, B)


def test_a_response_beside_an_empty_text_is_still_the_shops(folder):
    assert "1 with no text" in folder.refusal("a.csv", f"text,response\n,{REPLY}\n")


@pytest.mark.parametrize("name", ["name", "title", "handle"])
def test_a_bare_name_that_goes_with_the_products_id(name, folder):
    content = f"product_id,{name},text\n" + "1,Larch Cafe,Hot\n2,Elm Bar,Cold\n" * 2
    assert column(folder.read("a.csv", content), "entity") == ["Larch Cafe", "Elm Bar"] * 2


@pytest.mark.parametrize("name", ["name", "wer"])
def test_names_among_many_anonymous_reviewers_are_not_kept(name, folder):
    people = ["Anonymous"] * 40 + ["private1", "private2"]
    corpus = folder.read(
        "a.csv", f"{name},text,source\n" + "".join(f"{who},Hot,via 192.0.2.{len(who)}\n" for who in people)
    )
    assert (set(column(corpus, "entity")), corpus.facets) == ({"a"}, ())


def test_one_label_however_it_is_typed(folder):
    labels = ["UK", "UK.", "ＵＫ", "u.k.", "UK", "1.10", "11.0", "C", "C++"]
    corpus = folder.read(
        "a.csv", "text,country,entity\n" + "".join(f"Hot,{label},{label}\n" for label in labels)
    )
    assert column(corpus, "country") == column(corpus, "entity") == ["UK"] * 5 + labels[5:]


def test_a_placeholder_is_no_product(folder):
    assert column(folder.read("a.csv", "product,text\nN/A,Hot\nnull,Cold\n"), "entity") == ["a", "a"]
