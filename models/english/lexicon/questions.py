"""The words of questions and requests."""

from treepress.models.english.lexicon import words

ASKING = words("describe discuss explain tell give include summarize summary happened")
"""These say nothing of what is asked for."""
WANTED = {
    "number": ("how many", "how much", "how long", "how old", "how far", "number of", "what age"),
    "time": ("when", "what year", "which year", "what date", "what day", "what time"),
    "person": ("who", "whom", "whose"),
    "place": ("where", "what country", "which country", "what city", "which city", "what state"),
}
"""The phrases that say what kind of thing an answer is."""
OPENS_A_QUESTION = words("who whose what which when where why how anyone anybody does did")
