//! The words that Rowcall knows in column names.
//!
//! Words are in lower case, without accents. One that starts with `-` also counts at the end of a longer word, as
//! `-nummer` does in `Kundennummer`. Every Chinese, Japanese and Korean word does. The longest match wins, so a word
//! under [`Unknown`] is an exception to a shorter one.

use super::Purpose::{self, *};
use super::purpose::Language;

/// For each language, the words of each purpose. Where two languages share a word, the first gives its purpose.
pub(super) const VOCABULARY: &[(Language, &[(Purpose, &str)])] = &[
    (
        Language::English,
        &[
            (Id, "-id ids key -uuid -guid pk identifier"),
            (
                Code,
                "-code no nr num -number # ref reference sku ident isbn ean upc gtin asin vin serial iban ssn card document center centre",
            ),
            (
                Unknown,
                "-paid -valid -fluid -liquid -grid -oid -bid aid acid mid rapid solid hybrid humid madrid david candidate",
            ),
            (Name, "-name surname title"),
            (Email, "-email mail"),
            (Date, "-date day dt dob birthday time -timestamp datetime created at on"),
            (Phone, "-phone phonenumber mobile cell fax tel whatsapp msisdn"),
            (Detail, "zip zipcode postal postcode postalcode address street house apartment version"),
            (
                Category,
                "-type category class group kind size grade level tier floor room unit suite seat model currency gender \
                    country city region channel source owner",
            ),
            (Status, "-status state stage priority result"),
            (
                Measure,
                "-amount amt -price -total sum cost costs qty -quantity count score value balance revenue sales spend \
                   budget profit salary fee fees debit credit rate percent weight age distance delay duration discount tax \
                   units stock clicks impressions impr views sessions conversions",
            ),
            (
                Prose,
                "comment comments note notes description desc details memo message text remarks subject narrative payee",
            ),
            (Modified, "modified lastmodified updated changed modstamp"),
        ],
    ),
    (
        Language::German,
        &[
            (Id, "-kennung -schlussel"),
            (Code, "-nummer -nr -referenz -kennzeichen -konto kostenstelle blz kreditor debitor"),
            (Name, "-bezeichnung titel"),
            (Date, "-datum buchungstag geburtstag wertstellung valuta -zeitpunkt zeitstempel am"),
            (
                Phone,
                "-telefon telefonnummer telefonnr telnr rufnummer handy handynummer mobil mobilnummer telefax faxnummer",
            ),
            (Detail, "plz -postleitzahl hausnummer hausnr -strasse -adresse -anschrift"),
            (Category, "typ art -kategorie -gruppe -klasse -grosse wahrung geschlecht land ort stadt"),
            (Status, "zustand"),
            (
                Measure,
                "-betrag -preis -summe -menge -anzahl -wert -kosten -umsatz -saldo kontostand -gewicht -rabatt -steuer \
                   -gebuhr -bestand skonto mwst netto brutto gesamt soll haben klicks",
            ),
            (Prose, "-beschreibung -bemerkung -kommentar notiz verwendungszweck buchungstext betreff"),
            (Modified, "geandert aktualisiert anderungsdatum"),
        ],
    ),
    (
        Language::French,
        &[
            (Id, "id identifiant cle"),
            (Code, "code numero num no nº ref reference matricule siret siren"),
            (Name, "nom prenom titre intitule raison"),
            (Email, "courriel"),
            (Date, "date jour echeance horodatage"),
            (Phone, "portable telecopie"),
            (Detail, "cp adresse rue"),
            (Category, "type categorie taille pointure devise sexe pays ville"),
            (Status, "statut etat"),
            (Measure, "montant prix total somme quantite qte nb solde valeur cout poids remise taux frais tva clics"),
            (Prose, "libelle description commentaire commentaires remarque objet"),
            (Modified, "modifie modification"),
        ],
    ),
    (
        Language::Spanish,
        &[
            (Id, "identificador clave"),
            (Code, "codigo cod nro referencia folio dni nif cif rfc rut cuit"),
            (Name, "nombre apellido apellidos titulo razon"),
            (Email, "correo"),
            (Date, "fecha dia"),
            (Phone, "telefono tlf movil celular"),
            (Detail, "direccion domicilio calle"),
            (Category, "tipo categoria talla tamano moneda divisa sexo pais ciudad"),
            (Status, "estado estatus"),
            (
                Measure,
                "importe monto precio cantidad unidades saldo valor coste costo peso descuento impuesto iva cargo abono",
            ),
            (Prose, "descripcion concepto comentario comentarios observaciones notas asunto"),
            (Modified, "modificado modificacion actualizado actualizacion"),
        ],
    ),
    (
        Language::Portuguese,
        &[
            (Id, "chave"),
            (Code, "cpf cnpj matricula documento"),
            (Name, "nome sobrenome razao"),
            (Date, "data vencimento"),
            (Phone, "telefone telemovel fone"),
            (Detail, "cep endereco morada rua"),
            (Category, "tamanho moeda cidade"),
            (Status, "situacao"),
            (Measure, "montante preco quantidade qtd qtde custo desconto imposto frete"),
            (Prose, "descricao historico observacao observacoes assunto"),
            (Modified, "modificacao atualizado atualizacao"),
        ],
    ),
    (
        Language::Italian,
        &[
            (Code, "codice riferimento"),
            (Name, "cognome ragione"),
            (Phone, "cellulare"),
            (Detail, "indirizzo"),
            (Category, "taglia"),
            (Status, "stato"),
            (Measure, "importo prezzo quantita totale sconto"),
            (Prose, "descrizione causale"),
        ],
    ),
    (
        Language::Dutch,
        &[
            (Name, "-naam"),
            (Phone, "telefoon telefoonnummer mobiel"),
            (Detail, "huisnummer adres straat"),
            (Category, "maat soort"),
            (Measure, "-bedrag -prijs aantal totaal"),
            (Prose, "omschrijving mededelingen"),
        ],
    ),
    (
        Language::Japanese,
        &[
            (Id, "キー 識別子"),
            (Code, "番号 コード ナンバー 品番 型番"),
            (Name, "名 名前 名称 タイトル"),
            (Email, "メール メールアドレス"),
            (Date, "日 日付 日時"),
            (Phone, "電話 電話番号 携帯 携帯番号"),
            (Detail, "郵便番号 住所 番地"),
            (Category, "区分 種別 種類 分類 カテゴリ カテゴリー サイズ 性別 通貨 都道府県"),
            (Status, "ステータス 状態 状況 フェーズ"),
            (Measure, "額 価格 単価 数 数量 合計 小計 残高 売上 費用 料金 送料 税 率 重量 年齢"),
            (Prose, "摘要 備考 説明 内容 メモ コメント 件名"),
            (Modified, "更新日 更新日時"),
        ],
    ),
    (
        Language::Chinese,
        &[
            (Id, "主键 标识"),
            (Code, "号 號 号码 號碼 编码 編碼 代码 代碼 条码"),
            (Name, "名稱 标题"),
            (Email, "邮箱 邮件 郵件"),
            (Date, "日期 时间 時間"),
            (Phone, "电话 电话号码 電話號碼 手机 手机号 手机号码 手機 手機號碼 传真"),
            (Detail, "邮编 邮政编码 郵遞區號 地址"),
            (Category, "类型 类别 分类 尺码 尺寸 规格 性别 币种 城市"),
            (Status, "状态 狀態"),
            (Measure, "额 价 价格 價格 數 量 合计 费 费用 收入 支出 年龄"),
            (Prose, "备注 備註 说明 描述"),
            (Modified, "更新时间 修改时间 更新日期 修改日期"),
        ],
    ),
    (
        Language::Korean,
        &[
            (Code, "번호 코드"),
            (Name, "이름 명"),
            (Date, "일자 날짜 일시"),
            (Phone, "전화 전화번호 휴대폰 휴대폰번호 연락처"),
            (Detail, "우편번호 주소"),
            (Status, "상태"),
            (Measure, "금액 가격 수량 잔액"),
        ],
    ),
];
