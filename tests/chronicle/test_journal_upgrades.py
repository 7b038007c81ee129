from chronicle.journal import triggers
from chronicle.models import Line
from sheets.models import Character


def test_a_row_made_before_a_field_existed_still_reconciles(transactional_db, game):
    ada = game.character()
    birth = Line.objects.get(subject="character", subject_id=ada.pk, born__isnull=False)
    del birth.born["predator_type"], birth.born["announced"]
    with triggers.lifted():
        birth.save()
    assert game.differences() == []
    Character.objects.update(predator_type="Siren")
    assert "predator_type" in game.differences()[0].text
