"""Answers that a beginner would give to each write- exercise, none of which may be done.

A row is (APIs, old, new, what ./run check must say). The answer is the model answer, with each
`old` changed to `new` in the lines that the learner writes. What is said is a regular expression.
"""

CUDA, OPENCL, BOTH = ("cuda",), ("opencl",), ("cuda", "opencl")
WRONG = "expected"  # a value differs from the reference
RACE = r"(cuda\.cu|kernel\.cl):\d+: error: .*race"
OUTSIDE = r"(cuda\.cu|kernel\.cl):\d+: error: .*(out of bounds|padding|outside)|outside .* written"

WRONG_ANSWERS = {
    "write-double": [
        (BOTH, "if (i < count)", "for (int i = 0; i < count; i++)", RACE),
        (BOTH, "i < count", "i <= count", OUTSIDE),
        (CUDA, "blockIdx.x * blockDim.x + ", "", RACE),
        (OPENCL, "get_global_id", "get_local_id", RACE),
    ],
    "write-reverse": [
        (BOTH, "count - 1 - i", "count - i", OUTSIDE),
        (BOTH, "out[i] = in[", "out[count - 1 - i] = in[i], out[i] = in[", RACE),
    ],
    "write-sum": [
        (BOTH, "if (i < count)", "", "element 203 of .*past the end"),
        (BOTH, "i > 0 ?", "i >= 0 ?", OUTSIDE),
        (BOTH, "(i + 1 < count ? in[i + 1] : 0)", "in[i + 1] * (i + 1 < count)", OUTSIDE),
    ],
    "write-paint": [
        (BOTH, "x >= ", "x > ", OUTSIDE),
        (CUDA, "x * sizeof texel", "x", "takes x in bytes"),
        (OPENCL, " * (1.0f / 255)", "", WRONG),
    ],
    "write-kaleidoscope": [
        (BOTH, " - 1 - x", " - x", WRONG),
        (BOTH, "from_x, from_y)", "from_x, y)", WRONG),
    ],
    "write-fill": [
        (CUDA, "x += gridDim.x * blockDim.x", "x++", RACE),
        (CUDA, "(rect.x + x) * sizeof", "x * sizeof", WRONG),
        (OPENCL, "x += get_global_size(0)", "x++", RACE),
        (OPENCL, "corner + ", "", WRONG),
    ],
    "write-rings": [
        (BOTH, " - 1 - y", " - y", WRONG),
        (BOTH, "x += step_x", "x += 1000000", WRONG),  # with no grid-stride loop
    ],
    "write-add-one": [
        (BOTH, "if (x < ", "if (x <= ", WRONG + "|" + OUTSIDE),
        (BOTH, "+= 1", "= 1", WRONG),
    ],
    "write-flip": [
        (BOTH, " || y >= other_y", "", RACE),
        (BOTH, " - 1 - y", " - y", WRONG + "|" + OUTSIDE),
    ],
    "write-mandelbrot": [
        (BOTH, "norm2(z) <= 4", "norm2(z) <= 2", WRONG),
        (BOTH, "int n = 0", "int n = 1", WRONG),
    ],
    "write-julia": [
        (BOTH, "next(z, c)", "next(z, z)", WRONG),
        (CUDA, "make_float2(0, 0)", "center", WRONG),
        (OPENCL, "(real4)(0, 0, plane.z, 0)", "plane", WRONG),
    ],
    "write-fetch": [
        (BOTH, "if (i < count)", "for (int i = 0; i < count; i++)", RACE),
        (BOTH, "if (i < count)", "", OUTSIDE),
    ],
    "write-blend": [
        (BOTH, " - 0.5f", "", WRONG),
        (CUDA, "floorf(x)", "(int)x", WRONG),
        (OPENCL, "floor(x)", "(int)x", WRONG),
    ],
    "write-warp": [
        (BOTH, " && y < ", " || y < ", OUTSIDE),
        (BOTH, "map, x, y)", "map, y, x)", WRONG),
    ],
    "write-fringes": [
        (BOTH, "x - 4", "x + 4", WRONG),
        (BOTH, "x - 4", "max(x - 4, 0)", WRONG),
    ],
    "write-step": [
        (BOTH, "z > 0 ? from[i - slice] : ROOM", "from[i - slice]", OUTSIDE),
        (CUDA, "y * pitch", "y * size.w", WRONG + "|" + OUTSIDE),
        (OPENCL, "y * pitch", "y * size.x", OUTSIDE),
    ],
    "write-glow": [
        (BOTH, "dz <= 1", "dz < 1", WRONG),
        (CUDA, "x + dx + size.w", "x + dx", OUTSIDE),
        (OPENCL, "x + dx + size.x", "x + dx", OUTSIDE),
    ],
    "write-march": [
        (BOTH, "through -= share;", "", WRONG),
        (BOTH, "255 * density + 0.5f", "density", WRONG),
    ],
    "write-waves": [
        (BOTH, "column >= waves.side || ", "", RACE + "|" + OUTSIDE),
        (CUDA, "sum = {0, 0, 0}", "sum", WRONG),
        (OPENCL, "sum = 0", "sum", WRONG),
    ],
    "write-blur": [
        (BOTH, "dx <= 3", "dx < 3", WRONG),
        (BOTH, "128", "0", WRONG),
    ],
    "write-count": [
        (CUDA, "atomicAdd(&histogram->bins[1][pixel.y], 1)", "histogram->bins[1][pixel.y]++", RACE),
        (OPENCL, "atomic_inc(&histogram->bins[1][pixel.y])", "histogram->bins[1][pixel.y]++", RACE),
        (BOTH, "i < count", "i <= count", OUTSIDE),
    ],
    "write-sort": [
        (CUDA, "__syncthreads();", "", RACE),
        (OPENCL, "barrier(CLK_LOCAL_MEM_FENCE);", "", RACE),
        (OPENCL, "before = 0;", "before = 0; if (place >= length) return pixel;", "barrier"),
        (BOTH, " || (its == brightness && i < place)", "", RACE),
        (BOTH, "i < length", "i < RUN", WRONG),
    ],
    "write-nv12": [
        (BOTH, "x / 2 * 2", "x", WRONG + "|" + OUTSIDE),
        (BOTH, "pair[0], pair[1]", "pair[1], pair[0]", WRONG),
    ],
    "write-halve": [
        (BOTH, " + 2) / 4", ") / 4", WRONG),
        (BOTH, "if (x >= size.", "if (x > size.", f"{WRONG}|{RACE}|{OUTSIDE}"),
    ],
    "write-fill-cube": [
        (BOTH, " + 1.0f) / side", " + 0.0f) / side", WRONG),
        (BOTH, " + 1.0f) / side", " + 1) / side", WRONG),
    ],
    "write-turn": [
        (CUDA, "TILE + 1", "TILE", "right but slow: 5952 bank conflicts where 0"),
        (CUDA, "left + j, y = top + i", "left + i, y = top + j", "slow: 6144 store sectors"),
        (OPENCL, "barrier(CLK_LOCAL_MEM_FENCE);", "", RACE),
        (BOTH, "height - 1 - y", "y", WRONG),
    ],
    "write-split": [
        (CUDA, "__syncthreads();", "", RACE + "|nothing has"),
        (OPENCL, "barrier(CLK_LOCAL_MEM_FENCE);", "", RACE),
        (BOTH, "dark = has_pixel && ", "dark = ", WRONG + "|" + OUTSIDE),
    ],
    "write-cheapest": [
        (BOTH, " && start + k < depth", "", WRONG),
        (CUDA, "__syncthreads(); /* all have", "/* all have", RACE),
        (OPENCL, "barrier(CLK_LOCAL_MEM_FENCE); /* all have", "/* all have", RACE),
    ],
    "write-changes": [
        (BOTH, "previous[i] = now;", "previous[i] = change;", WRONG),
        (BOTH, "frame > 0 ? previous[i] : now", "previous[i]", WRONG + "|nothing has"),
    ],
    "write-reflection": [
        (BOTH, "if (y < mirror_y)", "if (y <= mirror_y)", WRONG),
        (BOTH, " || y > mirror_y", " || mirror_y < 0", f"{WRONG}|{RACE}"),
    ],
}
