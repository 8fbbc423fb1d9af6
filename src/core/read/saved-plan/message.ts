import { PbfReader } from 'pbf';
import { append } from '../../base/collections';
import { damaged } from './refusals';

const VARINT = 0;
const LENGTH_DELIMITED = 2;

const utf8 = new TextDecoder();

/** A protobuf message, whose fields are asked for by number: Terraform and OpenTofu give some numbers other meanings. */
export class Message {
  readonly #numbers = new Map<number, number>();
  readonly #payloads = new Map<number, Uint8Array[]>();

  constructor(bytes: Uint8Array = new Uint8Array()) {
    const reader = new PbfReader(bytes);
    try {
      for (let field; (field = reader.nextField());) {
        if (reader.type === VARINT) this.#numbers.set(field, reader.readVarint(true));
        else if (reader.type === LENGTH_DELIMITED) append(this.#payloads, field, reader.readBytes());
      }
    } catch {
      throw damaged();
    }
    if (reader.pos !== bytes.length) throw damaged();
  }

  has(field: number): boolean {
    return this.#numbers.has(field) || this.#payloads.has(field);
  }

  number(field: number): number {
    return this.#numbers.get(field) ?? 0;
  }

  flag(field: number): boolean {
    return this.number(field) !== 0;
  }

  bytes(field: number): Uint8Array | undefined {
    return this.#payloads.get(field)?.at(-1);
  }

  text(field: number): string | undefined {
    const bytes = this.bytes(field);
    return bytes && utf8.decode(bytes);
  }

  message(field: number): Message {
    return new Message(this.bytes(field));
  }

  messages(field: number): Message[] {
    return this.#payloads.get(field)?.map((bytes) => new Message(bytes)) ?? [];
  }
}
