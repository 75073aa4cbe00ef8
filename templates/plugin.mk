# Builds each NAME.c in this folder as the psolve plugin NAME.so.
PSOLVE ?= $$(command -v psolve || echo @PSOLVE@)
CFLAGS ?= -O2 -g -Wall

all: $(patsubst %.c,%.so,$(wildcard *.c))

# -z defs makes a misspelt function an error now, and not when the plugin is loaded.
%.so: %.c
	$(CC) $(CFLAGS) -shared -fPIC -fvisibility=hidden "$$("$(PSOLVE)" --cflags)" $< -o $@ -lm -Wl,-z,defs

clean:
	rm -f $(patsubst %.c,%.so,$(wildcard *.c))

.PHONY: all clean
