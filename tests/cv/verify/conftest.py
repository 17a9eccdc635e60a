import pytest

from agents.cv.parse.structure import parse_cv

NURSE = """Amara Okoye
amara.okoye@example.org | 07700 900123 | Leeds

PROFILE
Registered nurse working on busy adult medical wards.

EXPERIENCE
Staff Nurse, Paradigm Health, Leeds (March 2019 - June 2025)
- Helped with the weekly staff rota.
- Cared for up to 8 patients a shift on a 28-bed respiratory ward.
- Gave oral and IV medication and recorded it in Epic.
- Mentored 3 student nurses on placement.
- Managed disruptive behaviour from confused patients with dementia.
- Tracked stock in Excel.
Healthcare Assistant, Rosewood Care Home (2016 - 2019)
- Supported elderly residents with washing, dressing and meals.
- Took part in a falls audit that cut falls by 12%.

EDUCATION
BSc Adult Nursing, University of Bradford, 2019

SKILLS
NMC registered, venepuncture, wound care, Spanish (conversational), first aid (expired 2022)

INTERESTS
Photography, running
"""


@pytest.fixture
def text():
    return NURSE


@pytest.fixture
def cv():
    return parse_cv(NURSE)
