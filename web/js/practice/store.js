// Progress in local storage. It is read afresh each time, so that tabs add up.

export class Store {
  #key;
  #version;
  /** Stands in where storage is off, or holds a later version, which is left alone. @type {object | undefined} */
  #unstored;

  /**
   * @param {string} key
   * @param {number} version
   */
  constructor(key, version) {
    this.#key = key;
    this.#version = version;
  }

  /**
   * Its fields, which may be damaged.
   * @returns {Record<string, any>}
   */
  read() {
    return this.#unstored ?? this.#stored() ?? {};
  }

  /** @param {object} fields those that change */
  write(fields) {
    this.#unstored = { ...this.read(), ...fields, version: this.#version };
    if (!this.#stored()) return;
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#unstored));
      this.#unstored = undefined;
    } catch {
      // The progress still holds in this tab.
    }
  }

  /** @returns {object | undefined} */
  #stored() {
    try {
      const value = JSON.parse(localStorage.getItem(this.#key) ?? "null");
      return value?.version > this.#version ? undefined : { ...value };
    } catch (error) {
      return error instanceof SyntaxError ? {} : undefined;
    }
  }
}
