# The front door; CMake does the building.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

.PHONY: all demo install dist test platforms bench lint coverage format art clean

all:
	@scripts/setup build editor
	@cmake -S . -B $(BUILD) --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF
	@cmake --build $(BUILD) -j $(JOBS)

demo: all
	$(BUILD)/tileknit tile examples/island/island.txt --rules examples/island/island.knit.json \
		-o $(BUILD)/island.png --scale 2 -o $(BUILD)/island.tmx

install: all
	DESTDIR="$(DESTDIR)" cmake --install $(BUILD) --prefix "$(PREFIX)"

dist: all
	@scripts/setup dist
	@scripts/dist $(BUILD) $(BUILD)/dist
	@scripts/dll $(BUILD)/dist

# One build is as it ships and one has the sanitizers; tests/CMakeLists.txt says what runs in which.
test:
	@scripts/setup build editor test dist
	@cmake -S . -B $(BUILD) --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF -DTILEKNIT_TESTS=ON
	@cmake --build $(BUILD) -j $(JOBS)
	@cmake -S . -B $(BUILD)/sanitized --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
		-DTILEKNIT_TESTS=ON -DTILEKNIT_SANITIZE=ON -DTILEKNIT_WERROR=ON -DCMAKE_BUILD_TYPE=Debug \
		-DTILEKNIT_PAGE=$(abspath $(BUILD))/web/page.c
	@cmake --build $(BUILD)/sanitized -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --label-exclude sanitized
	ctest --test-dir $(BUILD)/sanitized -j $(JOBS) --output-on-failure --label-exclude shipped

# The same tiles from more compilers and processors than `make test` has time for, and under Wine.
platforms:
	@scripts/setup build editor test dist platforms
	@cmake -S . -B $(BUILD) --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF -DTILEKNIT_TESTS=ON
	@cmake --build $(BUILD) -j $(JOBS) --target platforms

bench: all
	$(BUILD)/tileknit-bench
	TILEKNIT_BUILD=$(BUILD) node web/bench.js

lint:
	@scripts/setup build editor test lint
	@cmake -S . -B $(BUILD) --log-level=WARNING -DTILEKNIT_TESTS=ON
	@cmake --build $(BUILD) -j $(JOBS) --target digger-rules
	@scripts/lint $(BUILD) $(JOBS)

coverage:
	@scripts/coverage $(BUILD)/coverage

format:
	@scripts/setup lint
	@scripts/lint --fix

# Draws the examples' sheets again, and the pictures in the docs.
art: all
	scripts/draw-art $(BUILD)

clean:
	rm -rf $(BUILD)
