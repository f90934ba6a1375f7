"""notebook.ipynb, run from top to bottom as a reader would."""

import base64
import io
import json
import os
from pathlib import Path

import pytest

from harness import CUDA, EMULATOR, ROOT, needs, tool

NOTEBOOK = ROOT / "notebook.ipynb"


def test_it_is_stored_with_no_output_and_no_address():
    text = NOTEBOOK.read_text()
    code = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    assert code and not any(cell["outputs"] or cell["execution_count"] for cell in code)
    assert "://" not in text


@pytest.mark.slow
def test_a_reader_fixes_a_kernel_and_sees_a_picture():
    from PIL import Image

    needs(EMULATOR, "opengl")
    tool("Xvfb")
    tool("pnmtopng")
    nbclient, nbformat = map(pytest.importorskip, ("nbclient", "nbformat"))
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    cells = {cell.id: cell for cell in notebook.cells}
    cells["set-up"].source = cells["set-up"].source.replace('"."', repr(str(ROOT)), 1)
    fixed = cells["double"].source.replace("out[i] =", "if (i < count) out[i] =")
    again = [cells["set-up"].source, fixed, cells["grade"].source]
    notebook.cells += map(nbformat.v4.new_code_cell, again)
    os.environ["GPU_SAMPLES_WORK_DIR"] = str(Path("my work").resolve())
    os.environ["IPYTHONDIR"] = str(Path("ipython").resolve())
    nbclient.execute(notebook, timeout=300)

    def printed(cell):
        return "".join(output.get("text", "") for output in cell.outputs)

    print(*(printed(cell) for cell in notebook.cells if cell.cell_type == "code"))
    line = cells["double"].source.splitlines().index("    out[i] = 2 * in[i];") + 1
    assert "write-double: not yet" in printed(cells["grade"])
    assert f"double_each.cuh:{line}" in printed(cells["grade"])
    assert "write-double: done" in printed(notebook.cells[-1])
    assert ("(gpu)" in printed(notebook.cells[-1])) == (CUDA is not EMULATOR)

    png = base64.b64decode(cells["show"].outputs[-1].data["image/png"])
    with Image.open(io.BytesIO(png)) as picture:
        w, h = picture.size
        reds = [picture.getpixel((w // 2 + x, h // 2))[0] for x in (0, 19, 38)]
    assert reds[0] > 240 and reds[1] < 15 and reds[2] > 240  # the rings are 12 pi pixels apart
