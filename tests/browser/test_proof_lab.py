"""A student types a wrong proof and then a right one, in JupyterLab."""

from playwright.sync_api import expect


def test_a_typed_proof_is_checked_and_typeset(page, mlrlearn):
    def run(cell, text):
        cell.locator(".cm-content").click()
        page.keyboard.press("Control+a")
        page.keyboard.type(text)
        page.keyboard.press("Control+Enter")

    with mlrlearn(notebook="labs/06_proofs.ipynb"):
        cell = page.locator(".jp-CodeCell").first
        cell.scroll_into_view_if_needed()
        opening = 'import mlrlearn as mlr\nlab = mlr.lab("proofs")\n'
        begun = opening + 'lab.check(3, proof=r"""\nPP\n= PX(X\'X)^-1 Xᵀ by the definition of P\n'
        run(cell, begun + '= X\'X by PX = X\n""")')
        output = cell.locator(".jp-OutputArea")
        expect(output).to_contain_text("▸ = X'X by PX = X")
        expect(output.locator(".mlr-formula mjx-container")).to_have_count(1)

        run(cell, begun + '= X(X^\\top X)^-1 X\' by PX = X\n= P by definition\n""")')
        expect(output).to_contain_text("Exercise 3: right")
        expect(output.locator(".mlr-formula mjx-container")).to_have_count(3)
