from importlib.util import find_spec

import numpy as np
import pytest

import data
from engine.build.reader.sentences import as_examples, fingerprint, read_sentences, training_files
from engine.reader.intents import LEARNT
from engine.reader.sentences.encoder import WINDOW, Encoder
from engine.reader.sentences.roles import ROLES, Role


def test_the_shipped_encoder_was_trained_on_these_sentences(engine):
    assert engine.reader.encoder.notes["fingerprint"] == fingerprint(), "train it again"


def test_the_shipped_weights_stay_under_their_limit():
    assert sum(path.stat().st_size for path in data.READER.iterdir()) < 45_000_000


def test_marks_follow_their_words_through_scanning(engine, tmp_path):
    path = tmp_path / "sentences.tsv"
    path.write_text("intent\tafter\ttext\npair\t\t[+Süße Birne] ([%Tomaten]allergie), -[=Ei]\n")
    [example] = as_examples(read_sentences({path: "de"}), engine.reader)
    assert [(role, " ".join(words).casefold()) for role, words in example.phrases if role] == [
        (Role.WANTED, "süsse birne"),
        (Role.LASTING, "tomaten"),
        (Role.RULED_OUT, "ei"),
    ]


@pytest.mark.parametrize("length", [1, WINDOW - 1, WINDOW, WINDOW + 1, 2 * WINDOW, 2 * WINDOW + 3])
def test_every_word_of_a_long_text_gets_a_role(engine, length):
    prediction = engine.reader.encoder.predict(["leek"] * length, 0)
    assert prediction.roles.shape == (length, len(ROLES))


def test_a_restriction_at_the_end_of_a_long_text_is_heard(engine):
    story = "we went for a long walk by the river and came home very late and tired. " * 40
    reading = engine.read(f"what goes with leek? {story} my son is allergic to kiwi", "en")
    assert engine.lexicon.by_name["kiwi"] in reading.lasting.excluded


@pytest.mark.training
@pytest.mark.skipif(not find_spec("torch"), reason="needs the train extra")
def test_a_few_steps_of_training_give_an_encoder_that_reads(engine, tmp_path):
    from engine.build.reader.training import Settings, train

    losses = []
    sentences = read_sentences(training_files())[::40]
    train(sentences, engine.reader, tmp_path, Settings(layers=2, most_steps=8), losses.append)
    prediction = Encoder(tmp_path).predict(["leek", "no", "cream"], 0)
    assert losses[-1].startswith("Step 8 of 8")
    assert list(prediction.intents) == list(LEARNT)
    assert np.allclose(prediction.roles.sum(1), [1, 1, 1], atol=1e-3)
