import { PbfReader } from 'pbf';
import { damaged } from './refusals';

const VARINT = 0;
const LENGTH_DELIMITED = 2;

const utf8 = new TextDecoder();

/** A protobuf message, whose fields are asked for by number: Terraform and OpenTofu give some numbers other meanings. */
export class Message {
  readonly #numbers: (number | undefined)[] = [];
  readonly #payloads: (Uint8Array[] | undefined)[] = [];

  constructor(bytes: Uint8Array = new Uint8Array()) {
    const reader = new PbfReader(bytes);
    try {
      for (let field; (field = reader.nextField());) {
        if (reader.type === VARINT) this.#numbers[field] = reader.readVarint(true);
        else if (reader.type === LENGTH_DELIMITED) (this.#payloads[field] ??= []).push(reader.readBytes());
      }
    } catch {
      throw damaged();
    }
    if (reader.pos !== bytes.length) throw damaged();
  }

  has(field: number): boolean {
    return (this.#numbers[field] ?? this.#payloads[field]) !== undefined;
  }

  number(field: number): number {
    return this.#numbers[field] ?? 0;
  }

  flag(field: number): boolean {
    return this.number(field) !== 0;
  }

  bytes(field: number): Uint8Array | undefined {
    return this.#payloads[field]?.at(-1);
  }

  text(field: number): string | undefined {
    const bytes = this.bytes(field);
    return bytes && utf8.decode(bytes);
  }

  message(field: number): Message {
    return new Message(this.bytes(field));
  }

  messages(field: number): Message[] {
    return this.#payloads[field]?.map((bytes) => new Message(bytes)) ?? [];
  }
}
