/* As in lesson.h. A group has this many work-items, or a smaller power of 2. */
enum { BLOCK = 256 };

/* Past the end there are zeros, so every work-item can take part, and reach every barrier. */
static uint value_at(global const uint *values, int count, int i)
{
    return i < count ? values[i] : 0;
}

/* A group adds its numbers in pairs, then the pairs in pairs, and so on. */
kernel void sum_divergent(global const uint *values, global uint *totals, int count)
{
    local uint part[BLOCK];
    const int t = get_local_id(0), size = get_local_size(0);

    part[t] = value_at(values, count, get_global_id(0));
    for (int gap = 1; gap < size; gap *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); /* a round reads what the one before has written */
        if (t % (2 * gap) == 0)
            part[t] += part[t + gap];
    }
    if (t == 0)
        totals[get_group_id(0)] = part[0];
}

/* The second half is added to the first, so the work-items that add are neighbours. The last rounds
 * need their barriers too: OpenCL does not promise that any two work-items run together. */
kernel void sum_plain(global const uint *values, global uint *totals, int count)
{
    local uint part[BLOCK];
    const int t = get_local_id(0), size = get_local_size(0);

    part[t] = value_at(values, count, get_global_id(0));
    for (int gap = size / 2; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < gap)
            part[t] += part[t + gap];
    }
    if (t == 0)
        totals[get_group_id(0)] = part[0];
}

/* Each work-item of a group gets the total of its own value and those of all before it. */
static uint block_scan(local uint *part, uint value)
{
    const int t = get_local_id(0), size = get_local_size(0);
    for (int gap = 1; gap < size; gap *= 2) {
        part[t] = value;
        barrier(CLK_LOCAL_MEM_FENCE); /* nobody reads until all have written */
        if (t >= gap)
            value += part[t - gap];
        barrier(CLK_LOCAL_MEM_FENCE); /* nobody writes again until all have read */
    }
    return value;
}

/* `totals` is already scanned, so one number of it is the total of all the earlier groups. */
kernel void scan_plain(global uint *values, global const uint *totals, int count)
{
    local uint part[BLOCK];
    const int i = get_global_id(0), group = get_group_id(0);
    const uint in_block = block_scan(part, value_at(values, count, i));
    if (i < count)
        values[i] = in_block + (group > 0 ? totals[group - 1] : 0);
}

/* One work-item for each column. Take away all the earlier rows, and a prefix sum is that of its
 * own row alone. Adding those down the column gives the table. */
kernel void make_table(global const uint *sums, global uint *table, int width, int height)
{
    const int x = get_global_id(0);
    uint total = 0;
    for (int y = 0; y < height && x < width; y++) {
        total += sums[y * width + x] - (y > 0 ? sums[y * width - 1] : 0);
        table[y * width + x] = total;
    }
}

static uint table_at(global const uint *table, int width, int x, int y)
{
    return x >= 0 && y >= 0 ? table[y * width + x] : 0;
}

/* One work-item for each pixel. Its box is cut off at the picture's edges. `left` and `top` lie
 * just outside the box, and `right` and `bottom` just inside. */
kernel void blur(global const uint *table, global uint *pixels, int width, int height, int radius)
{
    const int i = get_global_id(0), x = i % width, y = i / width;
    if (y >= height)
        return;
    const int left = max(x - radius, 0) - 1, right = min(x + radius, width - 1);
    const int top = max(y - radius, 0) - 1, bottom = min(y + radius, height - 1);
    const uint area = (right - left) * (bottom - top);
    const uint sum = table_at(table, width, right, bottom) - table_at(table, width, left, bottom) -
                     table_at(table, width, right, top) + table_at(table, width, left, top);
    pixels[i] = (sum + area / 2) / area; /* the average, rounded to the nearest */
}
