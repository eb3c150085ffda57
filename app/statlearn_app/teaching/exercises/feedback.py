"""The words with which an attempt is answered."""

from statlearn_app.contract.goal import Judgement
from statlearn_app.lesson.scene import Scene
from statlearn_app.text.markup import Markup, tint
from statlearn_app.text.notations import Markdown

RECORDED = tint("Your answer is recorded.", "muted")
REFUSED = tint("That is part of the task, so it stays as it is.", "muted")


def on_curtain(scene: Scene, stays_hidden: bool) -> Markdown:
    """What stands in for the lab's result."""
    if not scene.is_task:
        return Markdown("Make your prediction, and then see.")
    if stays_hidden:
        return Markdown("In this task the result stays hidden.")
    return Markdown("The answer is hidden until you have found it.")


def on_task(judgement: Judgement, peeked: bool) -> Markup:
    if not judgement.passed:
        return Markup(f"{tint('<b>Not yet.</b>', 'warning')} {judgement.reason}")
    praise = "This is a solution." if peeked else "Solved."
    return Markup(f"{tint(f'<b>✓ {praise}</b>', 'good')} {judgement.reason}")


def on_prediction(judgement: Judgement) -> Markup:
    if judgement.passed:
        return tint("<b>✓ That is what happens.</b>", "good")
    return tint("<b>It turns out otherwise.</b>", "accent")
