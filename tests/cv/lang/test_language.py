import pytest

from agents.cv.lang.language import detect_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Cared for up to 8 patients a shift on the ward.", "en"),
        ("Python, Django, Docker", "en"),
        ("", "en"),
        ("林晓雯\nManaged the accounts of a trading company for six years.", "en"),
        ("Buchung von Wareneingängen in SAP", "de"),
        ("使用 Python、Django 和 Docker 开发支付系统", "zh"),
        ("Responsable de la gestion des stocks et du suivi des commandes", "fr"),
        ("Responsable de la atención a los clientes y del inventario", "es"),
        ("営業部でチームの管理を担当しました", "ja"),
        ("Управление складом и обучение сотрудников", "ru"),
        ("ดูแลลูกค้าและจัดการคลังสินค้า", "other"),
    ],
)
def test_language(text, language):
    assert detect_language(text) == language
