import pytest

from engine.errors import InputError
from tests.corpus.helper import column

SENTENCES = ["The kettle boils fast and looks good.", "The lid broke off after a week of use."]


def table(header, *rows):
    return (
        "\n".join([header, *(row.format(text) for row, text in zip(rows * 2, SENTENCES, strict=False))])
        + "\n"
    )


@pytest.mark.parametrize(
    ("content", "role", "name"),
    [
        (table("No,Wortlaut", "1,{}", "2,{}"), "text", "Wortlaut"),
        (table("Guest,What the guest said", "Private One,{}"), "text", "What the guest said"),
        (table("description,Wortlaut", "A steel kettle for any kitchen,{}"), "text", "Wortlaut"),
        (table("Owner reply,Wortlaut", "We are sorry to hear all of that,{}"), "text", "Wortlaut"),
        (table("comments,content", "3,{}"), "text", "content"),
        (table("pros,Wortlaut", "fast,{} I would buy it again."), "text", "Wortlaut"),
        (table("text,Rating (1-5)", "{},4"), "rating", "Rating (1-5)"),
        (table("text,Food score,Overall score given", "{},4,2"), "rating", "Overall score given"),
        (table("text,Verdict", "{},4 stars"), "rating", "Verdict"),
        (table("text,When", "{},3 May 2024"), "date", "When"),
        (table("text,Name of product", "{},Aria"), "entity", "Name of product"),
        ("name,text\n" + "Aria 12-Cup,Hot\nBrio,Cold\n" * 3, "entity", "name"),
        ("title,text\n" + "".join(f"Book {n % 2},Read it {n} times\n" for n in range(20)), "entity", "title"),
    ],
)
def test_unfamiliar_columns(content, role, name, folder):
    assert folder.read("a.csv", content).files[0].columns[role] == [name]


@pytest.mark.parametrize(
    ("content", "role"),
    [
        (table("text,average_rating,helpful_score", "{},4,2"), "rating"),
        (table("text,Reply date", "{},2024-05-03"), "date"),
        (table("text,name", "{},Private One", "{},Private Two"), "entity"),
        (table("text,id", "{},one@example.com", "{},two@example.com"), "id"),
        (table("text,user_id", "{},1", "{},2"), "id"),
    ],
)
def test_decoys(content, role, folder):
    assert role not in folder.read("a.csv", content).files[0].columns


@pytest.mark.parametrize("header", ["text,body", "Erstens,Zweitens"])
def test_two_texts_are_ambiguous_until_one_is_named(header, folder):
    content = table(header, "{},It is a kettle that I have.", "{},It is one that I once had.")
    first, second = header.split(",")
    message = folder.refusal("a.csv", content)
    assert all(
        part in message for part in ("a.csv", f'"{first}"', f'"{second}"', "--text-column", "corpus.toml")
    )
    assert column(folder.load(columns={"text": first.upper()}), "text") == SENTENCES


def test_a_reply_is_not_taken_even_as_the_only_prose(folder):
    assert "no column of review text" in folder.refusal("a.csv", table("stars,Developer Response", "4,{}"))


def test_a_stated_column_must_exist(folder):
    assert 'no column "Strs"' in folder.refusal(
        "a.csv", table("text,stars", "{},4"), columns={"rating": "Strs"}
    )


def test_a_column_can_be_turned_off(folder):
    corpus = folder.read(
        "a.csv", table("text,product,score", "{},Aria,900"), columns={"entity": "none", "rating": "none"}
    )
    assert corpus.reviews["entity", "rating"].row(0) == ("a", None)


def test_facets_are_few_valued_and_never_personal(folder):
    header = "text,Country,plan,serial,REVIEWERNAME,wer,kontakt,file,^a*$"
    rows = (
        f"Review {n},{['UK', 'uk', 'US'][n % 3]},p{n % 2},s{n},bob{n % 2},"
        f"Private {'AB'[n % 2]}.,{n % 2}@example.com,{n % 2},{n % 2}"
        for n in range(12)
    )
    folder.write("a.csv", "\n".join([header, *rows]))
    folder.write("b.csv", "text,country\nFine,FR\n")
    corpus = folder.load()
    assert corpus.facets == ("Country", "plan", "file (column)", "a*$")
    assert set(column(corpus, "Country")) == {"UK", "US", "FR"}


def test_a_single_column_of_numbers_is_not_reviews(folder):
    with pytest.raises(InputError, match='no column of review text among "rating"'):
        folder.read("a.csv", "rating\n5\n4\n3\n")
