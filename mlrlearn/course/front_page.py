"""The front page opens on the student's progress as it is now, before any cell is run."""

from typing import Any

from mlrlearn.storage import Store

TAG = "course-progress"  # of the cell that calls `mlr.progress()`


def show_progress(notebook: dict[str, Any]) -> None:
    """Bring the output of the cell that shows progress up to date, if a notebook has one."""
    for cell in notebook.get("cells", []):
        if TAG not in (cell.get("metadata", {}).get("tags") or []) or "outputs" not in cell:
            continue
        # Without a file, the stored output is right, and a first start need not wait for pandas.
        if Store("progress", version=1).path.exists():
            from mlrlearn.exercises.progress import progress

            notice = progress()
            data = {"text/plain": repr(notice), "text/html": notice.html(lectures=".")}
            cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
