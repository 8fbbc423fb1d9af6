import type { Format } from './format';

const BLOCK = /\s*-----BEGIN ([A-Z0-9 ]+)-----([A-Za-z0-9+/=\s]+)-----END \1-----/y;

/** Only a text of nothing but PEM blocks. Each is wrapped anew. */
export const pem: Format = {
  language: 'pem',
  read(text) {
    let [tidy, end] = ['', 0];
    BLOCK.lastIndex = 0;
    for (let block = BLOCK.exec(text); block; block = BLOCK.exec(text)) {
      const [, label, body = ''] = block;
      const lines = body.replace(/\s+/g, '').replace(/.{1,64}/g, '$&\n');
      tidy += `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
      end = BLOCK.lastIndex;
    }
    return tidy && !text.slice(end).trim() ? { value: tidy } : undefined;
  },
};
