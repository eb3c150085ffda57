"""One module an experiment: its settings, its words and its pictures. No Qt."""

from statlearn_app.labs.experiments.stories import (
    boolean,
    coins,
    holdout,
    pac_game,
    perceptron_batch,
    play,
    psychic,
)

STORIES = {
    "psychic": psychic.STORY,
    "coins": coins.STORY,
    "pac_game": pac_game.STORY,
    "play": play.STORY,
    "truth_table": boolean.STORY,
    "test_error": holdout.STORY,
    "perceptron": perceptron_batch.STORY,
}
