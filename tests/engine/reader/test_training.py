import pytest

from engine.build.examples import as_example, read_sentences
from engine.build.training import fingerprint, fit
from engine.query import Intent
from engine.reader.sentences.classifier import Models, feature_hashes
from engine.reader.sentences.features import Features
from engine.reader.words.usage import load_learned


def test_the_shipped_reader_was_trained_on_these_sentences_and_cues():
    """`foodpair build` mends this, and so does `engine.build.training.train_reader()`."""
    assert load_learned("source")["source"] == fingerprint()


def test_what_is_learned_in_one_language_carries_over_by_its_cues(engine):
    sentences = read_sentences()
    english = [as_example(s, engine.reader) for s in sentences[::3] if s.language == "en"]
    intents = Models(fit(english)).intent
    swaps = [s for s in sentences if s.language == "ru" and s.intent is Intent.SWAP]
    right = 0
    for sentence in swaps:
        features = Features(as_example(sentence, engine.reader).tokens).of_sentence()
        chances = intents.chances(feature_hashes(features))
        assert sum(chances.values()) == pytest.approx(1)
        right += max(chances, key=chances.get) is Intent.SWAP
    assert right > 0.4 * len(swaps)  # one sentence in thirteen asks for a stand-in
