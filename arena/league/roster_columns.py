"""Works out from a roster's headings which columns identify an entrant, and which hold a name."""

import re
import unicodedata
from collections.abc import Sequence

# In the form that `fold_heading` gives, best first.
_EMAIL = (
    "email emailaddress studentemail studentemailaddress mail emailadresse mailadresse emailadres mailadres "
    "adressedecourriel courriel adresseemail adressemail direcciondecorreo direcciondecorreoelectronico "
    "correoelectronico correo indirizzoemail enderecodeemail adresemail epost epostadress"
)
_ACCOUNT = (
    "studentid studentnumber studentno sisuserid idnumber idnummer matrikelnummer matrikelnr numerodidentification "
    "numerodetudiant numeroetudiant numerodeid matricula matricola studentnummer sisloginid username userid login "
    "netid anmeldename benutzername nomdutilisateur identifiant identifier orgdefinedid id"
)
_CHOSEN = "displayname publicname nickname alias pseudonym pseudo spitzname apodo botname"
_FIRST = "firstname first givenname forename vorname prenom voornaam fornamn imie"
_LAST = (
    "lastname last surname familyname nachname familienname nomdefamille apellidos apellido cognome sobrenome "
    "achternaam efternamn nazwisko"
)
_WHOLE = (
    "fullname name studentname student pupil entrant participant player member vollstandigername schuler nomcomplet "
    "nom eleve etudiant nombrecompleto nombre alumno nomecompleto nome naam namn team teamname"
)
_KNOWN = frozenset(f"{_EMAIL} {_ACCOUNT} {_CHOSEN} {_FIRST} {_LAST} {_WHOLE}".split())


def fold_heading(heading: str) -> str:
    """A heading with no case, accents, spaces or signs."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading).casefold()) or heading


def is_known(heading: str) -> bool:
    return fold_heading(heading) in _KNOWN


def find_column(headings: Sequence[str], wanted: str) -> int | None:
    """The place of the heading that someone typed as `wanted`."""
    folded = [fold_heading(heading) for heading in headings]
    return folded.index(fold_heading(wanted)) if fold_heading(wanted) in folded else None


def id_columns(headings: Sequence[str]) -> list[int]:
    """The columns that could identify an entrant, best first. An address is best: no spreadsheet reformats it."""
    return _find(headings, f"{_EMAIL} {_ACCOUNT}")


def name_columns(headings: Sequence[str]) -> list[int]:
    """The columns that together make the display name, if any do."""
    return _find(headings, _CHOSEN)[:1] or real_name_columns(headings)


def real_name_columns(headings: Sequence[str]) -> list[int]:
    first, last, whole = (_find(headings, words)[:1] for words in (_FIRST, _LAST, _WHOLE))
    if whole and fold_heading(headings[whole[0]]).startswith("team") and (first or last):
        whole = []
    # Beside a first name, Name and Nom are the last name. Beside a last name, Nombre is the first.
    return first + last if first and last else first + whole + last


def _find(headings: Sequence[str], words: str) -> list[int]:
    folded = [fold_heading(heading) for heading in headings]
    return [folded.index(word) for word in words.split() if word in folded]
