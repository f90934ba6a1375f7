# shellcheck shell=bash disable=SC2154 # ./run sets build
# The test command of ./run: CTest, and a closing line that counts skips as skips.

run_tests() {
    local option previous='' options=() slow=no results='' code=0
    for option in "$@"; do
        case $option in
        -LE*) ;;
        --all | -[RLI]* | --tests-regex* | --label-regex* | --rerun-failed) slow=yes ;;
        esac
        [[ $option == --all ]] || options+=("$option")
        [[ $previous != --output-junit ]] || results=$option
        previous=$option
    done
    if [[ -z $results ]]; then
        results=Testing/results-$$.xml
        options+=(--output-junit "$results")
    fi
    [[ $results == /* ]] || results=$build/$results

    # Two more than the cores, as some tests only wait. CTest's own total calls a skip a pass.
    GPU_SAMPLES_SLOW_TESTS=$slow ctest --test-dir "$build" --parallel $(($(nproc) + 2)) \
        --output-on-failure --no-tests=error "${options[@]}" |
        sed -u -E '/^[0-9]+% tests passed/d; /^\s+Start +[0-9]+: /d; / \(Disabled\)/d' || code=$?
    [[ ! -f $results ]] || count_results "$results"
    rm -f "$build/Testing/results-$$.xml"
    return "$code"
}

count_results() {
    local all passed skipped slow
    all=$(grep -c '<testcase ' "$1") || return 0
    passed=$(grep -c '<testcase .* status="run"' "$1") || true
    skipped=$(grep -c '<skipped message="SKIP_RETURN_CODE' "$1") || true
    slow=$(grep -c '<testcase .* status="disabled"' "$1") || true
    echo
    ((slow == 0)) || echo "Slow tests left out: $slow. ./run test --all runs them too."
    echo "$passed passed, $((all - passed - skipped - slow)) failed, $skipped skipped"
}
