"""`python -m engine.build.reader` trains the encoder that ships."""

from pathlib import Path

import click

import data
from engine import Engine
from engine.build.reader.sentences import read_sentences, training_files
from engine.build.reader.training import Settings, train


@click.command()
@click.option("--output", type=click.Path(file_okay=False, path_type=Path), default=data.READER)
@click.option("--layers", type=click.IntRange(1, 12), default=Settings.layers)
@click.option("--epochs", type=click.IntRange(1), default=Settings.epochs)
@click.option("--steps", type=click.IntRange(1), help="Stop after so many, to try the export.")
def main(output: Path, layers: int, epochs: int, steps: int | None) -> None:
    settings = Settings(layers=layers, epochs=epochs, most_steps=steps)
    train(read_sentences(training_files()), Engine.load().reader, output, settings, click.echo)


main()
