"""From the material to a teacher, and from its labels to the reader's course."""

import random

from training import variation
from training.course import Course
from training.material import Material
from training.recipes import Recipe
from training.teacher import Teacher

VARIED_COPIES, RUN_TOGETHER = 10, 10_000
TAGS_REHEARSED = 0.15
"""The share of the treebank that the teacher sees again beside the project's own labels."""
WRITTEN_SHARE = 0.01
"""Of the reader's sentences. The hard ones are few, so they are repeated."""


def trained_teacher(material: Material, recipe: Recipe) -> Teacher:
    teacher = Teacher(recipe.teacher, len(material.tags))
    if first := material.public + material.tagged:
        teacher.learn(first, 1, recipe.teacher_rate)
    rehearsed = random.sample(material.tagged, round(TAGS_REHEARSED * len(material.tagged)))
    teacher.learn(
        material.labelled + material.written + rehearsed, recipe.teacher_epochs, recipe.teacher_rate
    )
    return teacher


def course_from(teacher: Teacher, material: Material, recipe: Recipe) -> Course:
    own = material.labelled + material.written
    varied = variation.vary(material.written, own, VARIED_COPIES)
    sentences = material.sentences + varied + variation.run_together(own, RUN_TOGETHER)
    if originals := [
        words for name, times in recipe.rewordings.items() for words in material.plain[name] * times
    ]:
        sentences += variation.reword(originals + varied, recipe.teacher, material.function_words)
    repeats = max(3, round(WRITTEN_SHARE * len(sentences) / len(material.written)))
    given = material.tagged + material.written * repeats
    return Course(teacher.label(sentences) + [example.as_lesson() for example in given])
