"""The names of skills, senses and speeds in the translated rule books, as English ones."""

import re
import unicodedata

# Spanish, French, German, Italian and Portuguese, in lower case and without accents.
_WORDS = {
    "passive perception": "percepcion pasiva|perception passive|passive wahrnehmung|percezione passiva"
    "|percepcao passiva|sabiduria pasiva",
    "perception": "percepcion|wahrnehmung|percezione|percepcao",
    "stealth": "sigilo|discretion|heimlichkeit|furtivita|furtividade",
    "insight": "perspicacia|intuition|perspicacite|motiv erkennen|intuizione|intuicao",
    "deception": "engano|tromperie|supercherie|tauschen|inganno|enganacao",
    "performance": "interpretacion|representation|auftreten|intrattenere|atuacao",
    "athletics": "atletismo|athletisme|athletik|atletica",
    "acrobatics": "acrobacia|acrobacias|acrobaties|akrobatik|acrobazia",
    "darkvision": "vision en la oscuridad|vision dans le noir|dunkelsicht|scurovisione|visao no escuro",
    "blindsight": "vista ciega|vision ciega|vision aveugle|blindsicht|vista cieca|percepcao as cegas",
    "tremorsense": "sentir vibraciones|perception des vibrations|erschutterungssinn|percezione tellurica"
    "|sentido sismico",
    "truesight": "vision verdadera|vision parfaite|vision veritable|wahrer blick|vista pura|visao verdadeira",
    "walk": "caminando|caminar|andando",
    "fly": "volando|volar|vuelo|vol|fliegen|volare|voo",
    "swim": "nadando|nadar|nage|schwimmen|nuotare|natacao",
    "climb": "trepando|trepar|escalade|klettern|scalare|escalada",
    "burrow": "excavando|excavar|fouissement|creusement|graben|scavare|escavacao",
    "ft": "pies|pieds|fuss|piedi|pes",
    "m": "metros|metri",
}
_ENGLISH = {word: english for english, words in _WORDS.items() for word in words.split("|")}
_WORD = re.compile(rf"\b(?:{'|'.join(sorted(_ENGLISH, key=len, reverse=True))})\b")


def in_english(text: str) -> str:
    """In lower case, and without accents."""
    bare = "".join(
        letter for letter in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(letter)
    )
    return _WORD.sub(lambda word: _ENGLISH[word[0]], bare)
