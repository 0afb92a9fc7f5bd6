"""The headings and ids by which LMSs, forms and people say who a row is about."""

import re
from enum import Enum, auto

from deltak_files.tables import Table, folded


class Column(Enum):
    STUDENT_ID = auto()  # the institution's
    ID = auto()  # beside a student id, it is the LMS's own number
    OTHER_ID = auto()
    LOGIN = auto()
    EMAIL = auto()
    STUDENT = auto()  # a name in Canvas, and an id in a typed table
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    PARTICIPANT = auto()  # Moodle's number for one assignment
    ROLE = auto()
    LARGE_PRINT = auto()
    PAPER = auto()


_HEADINGS = {
    Column.STUDENT_ID: """student id, student number, student no, student nr, student id number,
        sid, sis user id, sis id, id number, id no, matriculation number, matric number, matric no,
        matric, registration number, reg no, roll number, roll no, candidate number, candidate id,
        university id, org defined id, Matrikelnummer, Matrikelnr, Matrikel, Matr Nr, ID-Nummer,
        numéro d'identification, numéro étudiant, numéro d'étudiant, n° étudiant, matricule,
        número de ID, ID de estudiante, ID del estudiante, matrícula, número de identificação,
        codice identificativo, matricola, studentnummer, 学号, 學號, 学籍番号, 학번""",
    Column.ID: "id, user id, canvas id, canvas user id, identifiant",
    Column.OTHER_ID: "integration id",
    Column.LOGIN: """username, login, login id, sis login id, netid, user, Anmeldename,
        Benutzername, nom d'utilisateur, nombre de usuario, gebruikersnaam""",
    Column.EMAIL: """email, email address, mail, student email, E-Mail-Adresse, courriel,
        adresse de courriel, adresse e-mail, correo, correo electrónico, dirección de correo,
        dirección de correo electrónico, endereço de email, indirizzo email, e-mailadres,
        电子邮件, 邮箱, メールアドレス, 이메일""",
    Column.STUDENT: "student, candidate, étudiant, estudiante, alumno, Studierende",
    Column.NAME: """name, names, full name, student name, display name, sortable name,
        vollständiger Name, nom, nom complet, nombre, nombre completo, nome, nome completo, naam,
        姓名, 氏名, 이름""",
    Column.FIRST_NAME: """first name, first names, first, given name, given names, forename,
        Vorname, prénom, voornaam, 名""",
    Column.LAST_NAME: """last name, last, surname, family name, Nachname, Familienname,
        nom de famille, apellido, apellidos, sobrenome, cognome, achternaam, 姓""",
    Column.PARTICIPANT: "identifier",
    Column.ROLE: "role, roles, course role, Rolle, Rollen, rôle, rol, ruolo",
    Column.LARGE_PRINT: "large print, large type, large font, Großdruck, gros caractères",
    Column.PAPER: "paper, paper code, paper id, exam code, code",
}
_COLUMNS = {folded(one): kind for kind, known in _HEADINGS.items() for one in known.split(",")}
# A form asks "What is your student ID? (7 digits)".
_QUESTION = re.compile(
    r"^(?:[0-9]+[.)] )?(?:please\s+)?(?:what is |enter |type )?(?:your |the )?|\s*\(.*", re.I | re.S
)

_ID_AS_NUMBER = re.compile(r"([0-9]+|[0-9]{1,3}(?:,[0-9]{3}){2,})(?:[.,]00?)?")


def plain_id(text: str) -> str:
    """Without what spreadsheets and exports add: '0017, #0017, 17.0 or 20,260,017."""
    text = text.lstrip("'#")
    return found[1].replace(",", "") if (found := _ID_AS_NUMBER.fullmatch(text)) else text


def column_of(heading: str) -> Column | None:
    heading = heading[:200]
    return _COLUMNS.get(folded(heading)) or _COLUMNS.get(folded(_QUESTION.sub("", heading)))


def columns_of(table: Table) -> dict[Column, int]:
    """The first column of each kind."""
    columns: dict[Column, int] = {}
    for index, heading in enumerate(table.headings):
        if kind := column_of(heading):
            columns.setdefault(kind, index)
    # "Nom" beside "Prénom" is half a name, as is "Nombre" beside "Apellidos".
    halves = {Column.FIRST_NAME, Column.LAST_NAME} - columns.keys()
    if Column.NAME in columns and len(halves) == 1:
        columns[halves.pop()] = columns.pop(Column.NAME)
    return columns
