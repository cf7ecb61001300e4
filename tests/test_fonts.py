import re
from base64 import b64decode
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont

from mlrlearn import fonts


@pytest.mark.parametrize("face", fonts.FACES, ids=lambda face: face.path.name)
def test_a_face_is_installed_with_its_licence_and_is_what_css_calls_it(face):
    with TTFont(face.path) as font:
        assert font["name"].getDebugName(13)
        assert (font["OS/2"].usWeightClass == 700) == (face.weight == "bold")
        assert (font["post"].italicAngle != 0) == (face.style == "italic")


def test_the_embedded_font_is_small_and_keeps_italics_tall_brackets_and_its_licence():
    css = fonts.embedded_math("<math><mo>(</mo><mi>X</mi><mi>β</mi><mi>h</mi><mo>&lt;</mo></math>")
    assert len(css) < 20_000
    font = TTFont(BytesIO(b64decode(re.search(r'base64,([^"]+)', css)[1])))
    glyphs = font.getBestCmap()
    assert set(map(ord, "𝑋𝛽ℎ<")) <= set(glyphs)
    assert glyphs[ord("(")] in font["MATH"].table.MathVariants.VertGlyphCoverage.glyphs
    assert "Open Font License" in font["name"].getDebugName(13)
