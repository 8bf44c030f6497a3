"""Events and reasons as sentences. The rules decide nothing by reading them."""

from importlib import import_module
from pkgutil import walk_packages

from ambuscade.wording.phrasebook import news_of, refusal_words, rulings_of, words

__all__ = ["news_of", "refusal_words", "rulings_of", "words"]

# Importing a module enters its sentences in the phrasebook.
for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
