# For course users: `make -j` leaves ./n_en_raya and ./n_en_rayaSH here. Cargo does the work.
TARGET_DIR = $(or $(CARGO_TARGET_DIR),target)

all: n_en_raya n_en_rayaSH

n_en_raya: FORCE
	cargo build --release --locked --bin n_en_raya
	cp -f "$(TARGET_DIR)/release/n_en_raya" $@

n_en_rayaSH: n_en_raya
	cp -f $< $@

clean:
	rm -f n_en_raya n_en_rayaSH

.PHONY: all clean FORCE
